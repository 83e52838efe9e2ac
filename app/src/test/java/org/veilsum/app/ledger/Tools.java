package org.veilsum.app.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.stream.Stream;

/** The compiler and the node that contracts/package.json pins, installed at first use. */
final class Tools {
    private static final Path CONTRACTS = Path.of(System.getProperty("veilsum.root"), "contracts");

    private static boolean installed;

    private Tools() {}

    /** The package's own launcher would stand between the test and the process that it has to stop. */
    static Path anvil() throws IOException {
        install();
        try (Stream<Path> builds = Files.list(CONTRACTS.resolve("node_modules/@foundry-rs"))) {
            return builds.map(build -> build.resolve("bin/anvil"))
                    .filter(Files::isExecutable)
                    .findFirst()
                    .orElseThrow();
        }
    }

    static Properties compile(String source, Path folder) throws IOException {
        install();
        Path out = folder.resolve("compiled.properties");
        run("node", "compile.js", source, out.toString());
        try (Reader text = Files.newBufferedReader(out)) {
            Properties code = new Properties();
            code.load(text);
            return code;
        }
    }

    private static synchronized void install() throws IOException {
        if (!installed) {
            run("npm", "install", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund");
            installed = true;
        }
    }

    private static void run(String... command) throws IOException {
        Process process = new ProcessBuilder(command)
                .directory(CONTRACTS.toFile())
                .redirectErrorStream(true)
                .start();
        String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.onExit().join().exitValue()).as(said).isZero();
    }
}
