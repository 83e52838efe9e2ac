package org.veilsum.app.sgx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsum.crypto.Prg;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.attestation.AttestationPolicy;
import org.veilsum.protocol.attestation.Evidence;
import org.veilsum.protocol.attestation.SimulatedPlatform;

/** A folder stands in for Gramine's device. */
class GraminePlatformTest {
    @TempDir
    Path device;

    private final byte[] data = Prg.expand(new byte[32]).bytes(64);
    private Path collateral;

    @BeforeEach
    void fillTheDevice() throws Exception {
        collateral = device.resolve("collateral.json");
        Files.writeString(device.resolve("attestation_type"), "dcap");
        Files.write(device.resolve("user_report_data"), new byte[64]);
        install();
    }

    @Test
    void writesTheReportDataAndRelaysTheQuote() throws Exception {
        byte[] evidence = GraminePlatform.open(device, collateral).attest(data);
        assertThat(device.resolve("user_report_data")).hasBinaryContent(data);
        assertThat(AttestationPolicy.simulated().verify(evidence, Instant.now()).reportData())
                .isEqualTo(data);
    }

    @Test
    void picksUpRenewedCollateral() throws Exception {
        GraminePlatform platform = GraminePlatform.open(device, collateral);
        Evidence renewed = install();
        assertThat(platform.attest(data)).isEqualTo(renewed.encode());
    }

    @Test
    void namesTheCommandThatMendsItsCollateral() throws Exception {
        Files.writeString(collateral, Files.readString(collateral).replace("UpToDate", "OutOfDate"));
        refused("signature on the TCB info", "veilsum collateral");
        Files.writeString(collateral, "{\"version\":2}");
        refused("has version 2");
        Files.delete(collateral);
        refused("is missing", "--fmspc 000000000000 --ca processor");
    }

    @Test
    void saysWhyThereIsNoQuote() throws Exception {
        Files.write(device.resolve("quote"), new byte[10]);
        refused("cut short");
        Files.delete(device.resolve("quote"));
        refused("aesmd");
        Files.writeString(device.resolve("attestation_type"), "none");
        refused("sgx.remote_attestation");
        Files.delete(device.resolve("attestation_type"));
        refused("not an SGX enclave");
    }

    private Evidence install() throws Exception {
        Evidence evidence = Evidence.decode(new SimulatedPlatform().attest(data));
        Files.write(device.resolve("quote"), evidence.quote());
        Files.write(collateral, evidence.collateral().encode());
        return evidence;
    }

    private void refused(String... words) {
        assertThatThrownBy(() -> GraminePlatform.open(device, collateral))
                .isInstanceOf(BadInput.class)
                .hasMessageContainingAll(words);
    }
}
