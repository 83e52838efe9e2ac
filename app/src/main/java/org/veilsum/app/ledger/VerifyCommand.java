package org.veilsum.app.ledger;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.veilsum.app.enrol.Fingerprint;
import org.veilsum.app.ledger.StudyRecord.State;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.ledger.Archive;
import org.veilsum.protocol.ledger.Commitment;
import org.veilsum.protocol.ledger.Entry;
import org.veilsum.protocol.ledger.Part;
import org.veilsum.protocol.ledger.Post;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code veilsum ledger verify}. */
@Command(name = "verify", description = "Replay a study's record: check the contract, and add every sum again.")
final class VerifyCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private ContractOptions contract;

    @Option(
            names = "--uploads",
            paramLabel = "DIR",
            description = "Also add the masked vectors, from a copy of the coordinator's ledger/uploads folder.")
    private @Nullable Path uploads;

    @Option(
            names = "--prove",
            paramLabel = "DIR",
            description = "Have the contract redo a wrong chunk, paid for by the account in this folder.")
    private @Nullable Path prover;

    /** What is amiss with one sum, and the chunk that proves it if there is one. */
    private record Fault(String what, OptionalInt chunk) {
        static Optional<Fault> in(OptionalInt chunk) {
            return chunk.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Fault("WRONG in chunk " + chunk.getAsInt(), chunk));
        }
    }

    @Override
    public Integer call() throws IOException, Abort {
        if (uploads != null && !Files.isDirectory(uploads)) {
            throw new BadInput(uploads + " is not a folder");
        }
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        Optional<ChainLedger> ledger = prover == null ? Optional.empty() : Optional.of(contract.ledger(prover, err));
        StudyRecord record = ledger.isPresent() ? ledger.get().studyRecord() : contract.record(err);
        describe(record, out);
        List<byte[]> ids = record.sumIds();
        int faults = 0;
        for (int i = 0; i < ids.size(); i++) {
            Commitment sum = record.commitment(ids.get(i)).orElseThrow();
            Optional<Fault> fault = Fault.in(sum.wrongChunk()).or(() -> inBulk(sum));
            out.println("Entry " + (i + 1) + ": " + describe(sum) + ": "
                    + fault.map(Fault::what).orElse(uploads == null ? "the ciphertext adds up" : "all adds up"));
            faults += fault.isPresent() ? 1 : 0;
            OptionalInt chunk = fault.map(Fault::chunk).orElse(OptionalInt.empty());
            if (ledger.isPresent() && chunk.isPresent() && !record.state().isFinal()) {
                Archive bulk = uploads == null ? Archive.NONE : new Uploads(uploads);
                ledger.get().check(sum.entry(), chunk.getAsInt(), sum.openings(chunk.getAsInt(), bulk));
            }
        }
        out.println(standing(record));
        out.flush();
        Abort.check(faults == 0, faults + " of " + ids.size() + " entries did not pass");
        Abort.check(record.state() != State.FORFEITED, "the coordinator lost its bond");
        out.println("In all " + ids.size() + " entries, what was checked adds up."
                + (uploads == null ? " Masked vectors are not on the chain; --uploads checks them too." : ""));
        return 0;
    }

    private Optional<Fault> inBulk(Commitment sum) {
        Entry entry = sum.entry();
        if (uploads == null || entry.bulk().chunks() == 0) {
            return Optional.empty();
        }
        Uploads files = new Uploads(uploads);
        Part.Total total = entry.bulk().total();
        for (var upload : sum.uploads().entrySet()) {
            Optional<byte[]> bulk = recorded(files, entry, upload.getKey(), upload.getValue());
            if (bulk.isEmpty()) {
                return notShown(files.file(entry, upload.getKey()));
            }
            total.add(bulk.get());
        }
        return recorded(files, entry, Archive.SUM, sum.sum())
                .map(claimed -> Fault.in(entry.bulk().firstDifference(total.sum(), claimed)))
                .orElseGet(() -> notShown(files.file(entry, Archive.SUM)));
    }

    private static Optional<byte[]> recorded(Uploads files, Entry entry, int owner, Post post) {
        return Optional.of(owner)
                .filter(_ -> Files.exists(files.file(entry, owner)))
                .map(_ -> files.read(entry, owner))
                .filter(bulk -> Arrays.equals(entry.bulk().root(bulk, Uploads.kind(owner)), post.bulkRoot()));
    }

    private static Optional<Fault> notShown(Path file) {
        return Optional.of(
                new Fault("NOT SHOWN: " + file + " is missing, or is not what was recorded", OptionalInt.empty()));
    }

    private static void describe(StudyRecord record, PrintWriter out) {
        Charter charter = record.charter();
        out.println("The contract at " + record.address() + " is genuine.");
        out.println("Study hash: " + Fingerprint.of(charter.termsDigest()));
        out.println("Coordinator: " + charter.coordinator() + ", with a bond of " + Wallet.ether(charter.bond()));
        for (int site = 0; site < charter.sites().size(); site++) {
            out.println("Site " + (site + 1) + ": " + charter.sites().get(site));
        }
    }

    private static String describe(Commitment sum) {
        int published = sum.entry().published().chunks();
        int masked = sum.entry().bulk().chunks();
        return "sum " + (sum.position() + 1) + " over sites "
                + sum.uploads().keySet().stream().map(site -> "" + (site + 1)).collect(Collectors.joining(" "))
                + (masked == 0 ? "" : ", masked chunks " + published + " to " + (published + masked - 1));
    }

    private static String standing(StudyRecord record) throws Abort {
        String open = " Open challenges: " + record.challenges().size() + ".";
        return switch (record.state()) {
            case OPEN -> "The study is open, and the bond is held." + open;
            case CLOSED ->
                "The study is closed, and the bond is held until " + Instant.ofEpochSecond(record.closesAt()) + "."
                        + open;
            case SETTLED -> "The study is closed, and the bond was returned.";
            case FORFEITED -> "The bond is FORFEITED: a chunk was wrong, or was withheld.";
        };
    }
}
