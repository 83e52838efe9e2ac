package org.veilsum.app.sgx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsum.app.sgx.MockPccs.Answer;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.attestation.AttestationPolicy;
import org.veilsum.protocol.attestation.Collateral;
import org.veilsum.protocol.attestation.Evidence;
import org.veilsum.protocol.attestation.SimulatedPlatform;
import picocli.CommandLine;

class CollateralCommandTest {
    @TempDir
    Path folder;

    private Evidence evidence;
    private MockPccs pccs;
    private Path out;
    private String quote;

    @BeforeEach
    void start() throws Exception {
        evidence = Evidence.decode(new SimulatedPlatform().attest(new byte[64]));
        pccs = new MockPccs(evidence.collateral());
        out = folder.resolve("data/collateral.json");
        quote = Files.write(folder.resolve("quote"), evidence.quote()).toString();
    }

    @AfterEach
    void stop() {
        pccs.close();
    }

    @Test
    void fetchesCollateralThatVerifiesTheQuote() throws Exception {
        assertThat(fetch()).contains("simulated collateral for FMSPC 000000000000", "Renew it before");
        byte[] relayed = new Evidence(evidence.quote(), Collateral.decode(Files.readAllBytes(out))).encode();
        assertThat(AttestationPolicy.simulated().verify(relayed, Instant.now()).simulated())
                .isTrue();
    }

    @Test
    void renewsByFmspcFromAnAddressWithTheApiPath() throws Exception {
        Files.createDirectories(out.getParent());
        Files.write(
                out,
                Evidence.decode(new SimulatedPlatform().attest(new byte[64]))
                        .collateral()
                        .encode());
        pccs.answers.put(
                MockPccs.ROOT_CRL,
                new Answer(200, Map.of(), evidence.collateral().rootCrl()));
        run("--pccs", pccs.url() + "/sgx/certification/v4/", "--fmspc", "000000000000", "--ca", "processor");
        assertThat(out).hasBinaryContent(evidence.collateral().encode());
        assertThat(out.getParent().toFile().list()).hasSize(1);
    }

    @Test
    void trustsASelfSignedServerOnlyWhenToldTo() throws Exception {
        Path certificate = folder.resolve("pccs.crt");
        try (MockPccs tls = MockPccs.overTls(evidence.collateral(), certificate)) {
            refused("--pccs-certificate", "--pccs", tls.url(), "--quote", quote);
            String text = Files.writeString(folder.resolve("notes"), "text").toString();
            refused("not a certificate", "--pccs", tls.url(), "--quote", quote, "--pccs-certificate", text);
            run("--pccs", tls.url(), "--quote", quote, "--pccs-certificate", certificate.toString());
        }
        assertThat(out).hasBinaryContent(evidence.collateral().encode());
    }

    @Test
    void keepsTheOldFileWhenTheAnswerIsBad() throws Exception {
        fetch();
        Answer sound = pccs.answers.get(MockPccs.TCB);
        String changed = new String(sound.body(), StandardCharsets.UTF_8).replace("UpToDate", "OutOfDate");
        Map.of(
                        "signature on the TCB info",
                                new Answer(200, sound.headers(), changed.getBytes(StandardCharsets.UTF_8)),
                        "not valid JSON", new Answer(200, sound.headers(), "<html>".getBytes(StandardCharsets.UTF_8)),
                        "without the header", new Answer(200, Map.of(), sound.body()),
                        "damaged header", new Answer(200, Map.of("TCB-Info-Issuer-Chain", "%zz"), sound.body()),
                        "1048576", new Answer(200, sound.headers(), new byte[Evidence.MAX_BYTES + 1]),
                        "no collateral for this platform", new Answer(404, Map.of(), sound.body()))
                .forEach((words, answer) -> {
                    pccs.answers.put(MockPccs.TCB, answer);
                    refused(words, "--pccs", pccs.url(), "--quote", quote);
                });
        assertThat(out).hasBinaryContent(evidence.collateral().encode());
    }

    @Test
    void followsNoRedirect() {
        pccs.answers.put(MockPccs.TCB, new Answer(302, Map.of("Location", "elsewhere"), new byte[0]));
        refused("status 302", "--pccs", pccs.url(), "--quote", quote);
        assertThat(pccs.requests).containsExactly(MockPccs.TCB);
    }

    @Test
    void neverReplacesAFileOfAnotherKind() throws Exception {
        out = Files.writeString(folder.resolve("study.yaml"), "name: heart");
        refused("cannot be renewed", "--pccs", pccs.url(), "--quote", quote);
        assertThat(out).hasContent("name: heart");
    }

    @Test
    void refusesBadArgumentsBeforeAnyRequest() throws Exception {
        assertThatThrownBy(() -> run("--quote", quote)).hasMessageContaining("Missing required option: '--pccs");
        refused("must have the form", "--pccs", folder.toUri().toString(), "--quote", quote);
        refused("either with --quote", "--pccs", pccs.url());
        refused("either with --quote", "--pccs", pccs.url(), "--quote", quote, "--ca", "platform");
        refused("12 hex digits", "--pccs", pccs.url(), "--fmspc", "00&ca=x", "--ca", "platform");
        refused("is a folder", "--pccs", pccs.url(), "--quote", folder.toString());
        Files.writeString(Path.of(quote), "no quote");
        refused("the quote is cut short", "--pccs", pccs.url(), "--quote", quote);
        assertThat(pccs.requests).isEmpty();
    }

    private String fetch() throws Exception {
        return run("--pccs", pccs.url(), "--quote", quote);
    }

    private void refused(String words, String... args) {
        assertThatThrownBy(() -> run(args)).isInstanceOf(BadInput.class).hasMessageContaining(words);
    }

    private String run(String... args) throws Exception {
        var command = new CollateralCommand();
        var printed = new StringWriter();
        new CommandLine(command)
                .setOut(new PrintWriter(printed))
                .parseArgs(Stream.concat(Stream.of(args), Stream.of("--out", out.toString()))
                        .toArray(String[]::new));
        assertThat(command.call()).isZero();
        return printed.toString();
    }
}
