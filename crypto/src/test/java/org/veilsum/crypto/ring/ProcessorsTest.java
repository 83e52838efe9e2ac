package org.veilsum.crypto.ring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sites with different processors must send the same bytes. A JVM fixes its vector width when it starts. */
class ProcessorsTest {
    /** It changes only with the wire format. */
    private static final String TRANSCRIPT = "b53515c87b60ef1fb5f57c86ba6d6f0257fccc3c080212b1d3e342b29418cceb";

    @TempDir
    Path directory;

    @Test
    void thisProcessSendsTheKnownBytes() {
        assertThat(Transcript.digest()).isEqualTo(TRANSCRIPT);
    }

    @ParameterizedTest
    @CsvSource({"16,2", "32,4", "64,8"})
    void everyVectorWidthSendsThem(int bytes, int mostLanes) throws Exception {
        String[] printed = child("-XX:MaxVectorSize=" + bytes, "vector").split(" ", 2);
        assertThat(Integer.parseInt(printed[0])).isBetween(1, mostLanes);
        assertThat(printed[1]).isEqualTo(TRANSCRIPT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-XX:-UseFMA", "-XX:TieredStopAtLevel=1"})
    void whereVectorsWouldCrawlPlainLoopsSendThem(String option) throws Exception {
        assertThat(child(option, "choose")).isEqualTo("0 " + TRANSCRIPT);
    }

    private String child(String option, String kernel) throws IOException, InterruptedException {
        Path output = directory.resolve("output");
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-modules=jdk.incubator.vector",
                        option,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Transcript.class.getName(),
                        kernel)
                .redirectOutput(output.toFile())
                .redirectError(directory.resolve("errors").toFile())
                .start();
        try {
            assertThat(child.waitFor(4, TimeUnit.MINUTES)).isTrue();
            assertThat(child.exitValue())
                    .as(Files.readString(directory.resolve("errors"), UTF_8))
                    .isZero();
            return Files.readString(output, UTF_8).strip();
        } finally {
            child.destroyForcibly();
        }
    }
}
