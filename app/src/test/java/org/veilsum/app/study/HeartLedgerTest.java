package org.veilsum.app.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsum.app.ledger.Anvil;

/** Whole studies in one process with the ledger on. */
@Tag("full")
class HeartLedgerTest {
    private static final Path DATA = Path.of(System.getProperty("veilsum.data"), "heart");

    @TempDir
    Path folder;

    @Test
    void theModelIsTheSameAndAnOutsiderCanReplayTheRecord() throws IOException {
        var bench = new Workbench(folder);
        List<String> init = new ArrayList<>(List.of("init", "--label=disease"));
        for (String site : List.of("cleveland", "hungarian", "switzerland", "va")) {
            init.add(DATA.resolve(site + "_train.csv").toString());
            bench.site(site, init.getLast(), DATA.resolve(site + "_test.csv").toString());
        }
        bench.study(Workbench.run(init.toArray(String[]::new)).succeeded().out());
        byte[] plain = bench.model();
        try (Anvil anvil = new Anvil()) {
            String said = bench.simulate(
                            "protocol.name=threshold-lattice", "ledger.url=" + anvil.url(), "ledger.confirmations=1")
                    .succeeded()
                    .err();
            assertThat(Files.readAllBytes(bench.out().resolve("model.safetensors")))
                    .isEqualTo(plain);
            String contract = said.replaceFirst("(?s).*ledger verify (0x\\w+).*", "$1");
            assertThat(Workbench.run("ledger", "verify", contract, "--url", anvil.url())
                            .succeeded()
                            .out())
                    .contains(
                            "is genuine",
                            "Entry 5: sum 5 over sites 1 2 3 4",
                            "the bond was returned",
                            "what was checked adds up");
            Workbench.run("ledger", "verify", "0x" + "12".repeat(20), "--url", anvil.url())
                    .refusedWith("no contract at");
            bench.simulate("ledger.url=" + anvil.url()).refusedWith("for threshold-lattice only");
        }
    }

    @Test
    void theDemoPaysFromAGivenAccountAndSendsTheBondBack() throws IOException {
        String dir = folder.resolve("payer").toString();
        String payer = Workbench.run("ledger", "account", "--dir", dir)
                .succeeded()
                .out()
                .strip();
        try (Anvil anvil = new Anvil()) {
            String[] demo = {
                "demo",
                "--ledger",
                anvil.url() + "/?token=secret",
                "--ledger-payer",
                dir,
                "--set=training.rounds=1",
                "--set=ledger.bond=10"
            };
            Workbench.run(demo).refusedWith(payer, "needs at least");
            anvil.fund(payer);
            assertThat(Workbench.run(demo).succeeded().err())
                    .contains("public for ever")
                    .doesNotContain("secret");
            String balance = (String) anvil.tell("eth_getBalance", payer, "latest");
            assertThat(new BigInteger(balance.substring(2), 16))
                    .isGreaterThan(BigInteger.TEN.pow(18).multiply(BigInteger.valueOf(17)));
        }
        Workbench.run("demo", "--ledger", "nowhere").refusedWith("http://");
    }
}
