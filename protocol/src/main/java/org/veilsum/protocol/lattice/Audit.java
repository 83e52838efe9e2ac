package org.veilsum.protocol.lattice;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.lattice.Checksum;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Identity;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Step;
import org.veilsum.protocol.channel.Writer;
import org.veilsum.protocol.round.Manifest;
import org.veilsum.protocol.round.Signed;
import org.veilsum.protocol.round.Turn;

/**
 * How a decryptor in direct mode learns that C0 is the sum of the contributors' c0 without fetching them all. Each
 * contributor signs a random checksum of its own, and these must add up to the checksum of C0. The random vectors come
 * from the agreed manifest, which holds a hash of C0, so the coordinator chose C0 before it knew them.
 */
final class Audit {
    private static final Checksum CHECKSUM = new Checksum(Blocks.PARAMETERS);

    static final Step<Signed<byte[]>> VOUCHER = Signed.step(Step.ofBytes("checksum", CHECKSUM.bytes()));

    private final Turn turn;
    private final Blocks blocks;
    private final byte[] manifest;

    /**
     * C0 and the evidence for it.
     *
     * @param unvouched the c0 of each contributor that signed no checksum, so that losing it does not lose the sum
     */
    record Evidence(Frames sum, SortedMap<PartyId, Signed<byte[]>> vouchers, SortedMap<PartyId, Frames> unvouched) {}

    /** The turn's manifest must have been agreed. */
    Audit(Turn turn, Blocks blocks) {
        this.turn = turn;
        this.blocks = blocks;
        manifest = turn.manifest().digest(turn.context());
    }

    static Step<Evidence> evidence(Blocks blocks) {
        return new Step<>(
                "summed ciphertext",
                (out, evidence) -> out.frames(evidence.sum)
                        .bySite(evidence.vouchers, VOUCHER.encoder())
                        .bySite(evidence.unvouched, Writer::frames),
                in -> new Evidence(blocks.readWhole(in), in.bySite(VOUCHER.decoder()), in.bySite(blocks::readWhole)));
    }

    Signed<byte[]> vouch(Identity contributor, Frames c0) {
        byte[] checksum = checksum(c0);
        return new Signed<>(checksum, contributor.sign(voucherDigest(contributor.id(), checksum)));
    }

    /** The coordinator's part. It leaves out vouchers that would make honest decryptors refuse an honest sum. */
    Evidence assemble(Frames sum, SortedMap<PartyId, Frames> uploads, SortedMap<PartyId, Signed<byte[]>> received)
            throws Abort {
        SortedMap<PartyId, Signed<byte[]>> vouchers = new TreeMap<>(received);
        vouchers.entrySet().removeIf(voucher -> !isSigned(voucher.getKey(), voucher.getValue()));
        Evidence evidence = withTheRest(sum, vouchers, uploads);
        if (addsUp(evidence)) {
            return evidence;
        }
        vouchers.entrySet()
                .removeIf(voucher -> !Arrays.equals(
                        voucher.getValue().message(), checksum(Objects.requireNonNull(uploads.get(voucher.getKey())))));
        return withTheRest(sum, vouchers, uploads);
    }

    /** Returns C0 if it is the sum of exactly the manifest's uploads. */
    Frames verify(Evidence evidence) throws Abort {
        Manifest agreed = turn.manifest();
        Abort.check(
                Arrays.equals(blocks.digest(evidence.sum), agreed.binding()),
                "the ciphertext to decrypt is not the one in the manifest");
        Abort.check(
                Stream.concat(evidence.vouchers.keySet().stream(), evidence.unvouched.keySet().stream())
                        .sorted()
                        .toList()
                        .equals(List.copyOf(agreed.contributors())),
                "the sum is not accounted for by each of the manifest's sites once");
        for (var voucher : evidence.vouchers.entrySet()) {
            Abort.check(
                    isSigned(voucher.getKey(), voucher.getValue()),
                    "the checksum relayed for " + voucher.getKey() + " is not signed by that site");
        }
        checkSigned(evidence.unvouched);
        Abort.check(addsUp(evidence), "the ciphertext to decrypt is not the sum of the sites' ciphertexts");
        return evidence.sum;
    }

    private Evidence withTheRest(
            Frames sum, SortedMap<PartyId, Signed<byte[]>> vouchers, SortedMap<PartyId, Frames> uploads) throws Abort {
        SortedMap<PartyId, Frames> rest = new TreeMap<>(uploads);
        rest.keySet().removeAll(vouchers.keySet());
        checkSigned(rest);
        return new Evidence(sum, vouchers, rest);
    }

    private void checkSigned(SortedMap<PartyId, Frames> uploads) throws Abort {
        for (var upload : uploads.entrySet()) {
            Abort.check(
                    Arrays.equals(
                            blocks.digest(upload.getValue()), turn.manifest().statement(upload.getKey())),
                    "the ciphertext of " + upload.getKey() + " is not the one that it signed");
        }
    }

    private boolean addsUp(Evidence evidence) {
        List<byte[]> parts = new ArrayList<>();
        evidence.vouchers.values().forEach(voucher -> parts.add(voucher.message()));
        evidence.unvouched.values().forEach(c0 -> parts.add(checksum(c0)));
        return Arrays.equals(CHECKSUM.add(parts), checksum(evidence.sum));
    }

    private byte[] checksum(Frames c0) {
        return CHECKSUM.add(blocks.map((block, scratch) -> CHECKSUM.of(
                c0.get(block),
                Hash.of("checksum vectors").add(manifest).add(block).done(),
                scratch)));
    }

    private boolean isSigned(PartyId site, Signed<byte[]> voucher) {
        return turn.terms().signed(site, voucherDigest(site, voucher.message()), voucher.signature());
    }

    private byte[] voucherDigest(PartyId site, byte[] checksum) {
        return Hash.of("checksum").add(manifest).add(site.name()).add(checksum).done();
    }
}
