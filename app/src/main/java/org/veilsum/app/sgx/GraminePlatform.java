package org.veilsum.app.sgx;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import org.veilsum.app.store.DurableFile;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.attestation.Collateral;
import org.veilsum.protocol.attestation.Evidence;
import org.veilsum.protocol.attestation.Platform;
import org.veilsum.protocol.attestation.PlatformId;
import org.veilsum.protocol.attestation.Untrusted;

/** Gets quotes from Gramine's attestation device, and pairs them with a collateral file. */
public final class GraminePlatform implements Platform {
    private static final Path DEVICE = Path.of("/dev/attestation");

    private final Path device;
    private final Path collateralFile;

    private GraminePlatform(Path device, Path collateralFile) {
        this.device = device;
        this.collateralFile = collateralFile;
    }

    /**
     * Opens the device and attests once, so that a missing device or unfit collateral is a {@link BadInput} now and not
     * in the middle of a study. The file is read anew for each quote: it can be renewed while the enclave runs.
     */
    public static GraminePlatform open(Path collateralFile) throws IOException {
        return open(DEVICE, collateralFile);
    }

    static GraminePlatform open(Path device, Path collateralFile) throws IOException {
        Path type = device.resolve("attestation_type");
        if (!Files.exists(type)) {
            throw new BadInput("this is not an SGX enclave, as " + type + " is missing: start it with gramine-sgx");
        }
        if (!new String(DurableFile.read(type, 1), StandardCharsets.UTF_8)
                .strip()
                .equals("dcap")) {
            throw new BadInput("Gramine gives no DCAP quotes: set sgx.remote_attestation = \"dcap\" in the manifest");
        }
        GraminePlatform platform = new GraminePlatform(device, collateralFile);
        platform.attest(new byte[REPORT_DATA_BYTES]);
        return platform;
    }

    @Override
    public byte[] attest(byte[] reportData) {
        try {
            byte[] quote = quote(Platform.checked(reportData));
            return new Evidence(quote, collateral(PlatformId.of(quote))).encode();
        } catch (Untrusted e) {
            throw new BadInput(device + ": " + e.getMessage(), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte[] quote(byte[] reportData) throws IOException {
        // The device holds one value of report data for the whole process.
        synchronized (GraminePlatform.class) {
            Files.write(device.resolve("user_report_data"), reportData, StandardOpenOption.WRITE);
            try {
                return DurableFile.read(device.resolve("quote"), 1);
            } catch (IOException e) {
                // Gramine reports every failure to make a quote as a denied permission.
                throw new BadInput(
                        "Gramine could not get a quote: check that the host's aesmd service runs and can reach its PCCS",
                        e);
            }
        }
    }

    /** The check only tells the operator early. The host sets the enclave's clock, so sites repeat it on their own. */
    private Collateral collateral(PlatformId platform) throws IOException {
        String remedy = ". On the host, write it with: veilsum collateral --pccs URL --fmspc " + platform.fmspc()
                + " --ca " + platform.ca() + " --out FILE";
        if (!Files.exists(collateralFile)) {
            throw new BadInput(collateralFile + " is missing" + remedy);
        }
        try {
            Collateral collateral = Collateral.decode(DurableFile.read(collateralFile, 1));
            collateral.check(platform, Instant.now());
            return collateral;
        } catch (Untrusted e) {
            throw new BadInput(collateralFile + ": " + e.getMessage() + remedy, e);
        }
    }
}
