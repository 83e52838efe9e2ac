package org.veilsum.app.sgx;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.veilsum.app.store.DurableFile;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.attestation.Collateral;
import org.veilsum.protocol.attestation.PlatformId;
import org.veilsum.protocol.attestation.Untrusted;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Fetches a platform's collateral, and writes it only if it passes every check. */
@Command(
        name = "collateral",
        description = "Fetch the Intel-signed data that sites need to judge an SGX enclave's quote.",
        sortOptions = false)
public final class CollateralCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(names = "--pccs", required = true, paramLabel = "URL", description = "Your PCCS, as https://HOST:PORT.")
    private URI address;

    @Option(
            names = "--pccs-certificate",
            paramLabel = "FILE",
            description = "The TLS certificate to trust, in place of the system's.")
    private @Nullable Path certificate;

    @Option(names = "--quote", paramLabel = "FILE", description = "Any binary quote from the enclave's machine.")
    private @Nullable Path quote;

    @Option(
            names = "--fmspc",
            paramLabel = "HEX",
            description =
                    "With --ca, in place of --quote: the machine's FMSPC. An enclave without collateral prints both.")
    private @Nullable String fmspc;

    @Option(names = "--ca", paramLabel = "CA", description = "Who certified the machine: ${COMPLETION-CANDIDATES}.")
    private PlatformId.@Nullable Authority ca;

    @Option(
            names = "--out",
            defaultValue = "collateral.json",
            paramLabel = "FILE",
            description = "The file to write or renew (default: ${DEFAULT-VALUE}).")
    private Path out;

    @Override
    public Integer call() throws IOException, InterruptedException {
        PlatformId platform = platform();
        refuseToReplaceAnotherFile();
        try (Pccs pccs = new Pccs(address, certificate)) {
            Collateral collateral = pccs.fetch(platform);
            Collateral.Standing standing = collateral.check(platform, Instant.now());
            DurableFile.replace(out, collateral.encode());
            spec.commandLine()
                    .getOut()
                    .printf(
                            "Wrote %s: %s collateral for %s. Renew it before %s.%n",
                            out, standing.simulated() ? "simulated" : "Intel's", platform, standing.expires());
            return 0;
        } catch (Untrusted e) {
            throw new BadInput("the collateral from " + address + " cannot be used: " + e.getMessage(), e);
        }
    }

    private void refuseToReplaceAnotherFile() throws IOException {
        try {
            if (Files.exists(out)) {
                Collateral.decode(DurableFile.read(out, 1));
            }
        } catch (Untrusted e) {
            throw new BadInput(
                    out + " exists and cannot be renewed (" + e.getMessage() + "): remove it or choose another --out",
                    e);
        }
    }

    private PlatformId platform() throws IOException {
        if (quote != null && fmspc == null && ca == null) {
            try {
                return PlatformId.of(DurableFile.read(quote, 1));
            } catch (Untrusted e) {
                throw new BadInput(quote + ": " + e.getMessage(), e);
            }
        }
        if (quote != null || fmspc == null || ca == null) {
            throw new BadInput("name the platform either with --quote, or with both --fmspc and --ca");
        }
        try {
            return new PlatformId(fmspc, ca);
        } catch (IllegalArgumentException e) {
            throw new BadInput("--fmspc: " + e.getMessage(), e);
        }
    }
}
