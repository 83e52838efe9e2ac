package org.veilsum.app.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsum.app.ledger.StudyRecord.State;
import org.veilsum.crypto.lattice.Parameters;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.ledger.Commitment;

/** Prints the gas of one sum and of each kind of dispute, which is the table in docs/ledger.md. */
@Tag("full")
class GasTest {
    private static final int VALUES = 100_000;

    private final Map<String, Long> gas = new LinkedHashMap<>();

    private interface Act {
        void run() throws Abort;
    }

    @ParameterizedTest
    @CsvSource({"hybrid, 4", "hybrid, 10", "hybrid, 100", "direct, 4"})
    void noTransactionPassesTheCap(String mode, int sites) throws Exception {
        try (Anvil anvil = new Anvil()) {
            Staged study = new Staged(anvil, sites);
            gas.put("deploy", study.lead.gasUsed());
            Commitment sum = study.uploaded(mode.equals("direct") ? Staged.direct() : Staged.hybrid(VALUES), sites);
            gas.put(
                    "record",
                    study.wallets.stream().mapToLong(Wallet::gasUsed).max().orElseThrow());
            long records = study.wallets.stream().mapToLong(Wallet::gasUsed).sum();
            Commitment wrong = study.altered(sum, false);
            measure("commit", study.lead, () -> study.coordinator.commit(wrong));

            Wallet first = study.wallets.getFirst();
            int keyBytes = (mode.equals("direct") ? Parameters.forVectors() : Parameters.forKeys()).polynomialBytes();
            measure("key", first, () -> study.site(0).publishKey(study.random(32), study.random(keyBytes)));
            int shown =
                    sum.entry().bulk().chunks() > 0 ? sum.entry().published().chunks() : 0;
            measure("challenge", first, () -> study.site(0).challenge(sum.entry(), shown));
            measure("answer", study.lead, () -> study.coordinator.answer(0, sum.entry(), wrong.openings(shown, study)));
            assertThat(study.record.state()).isEqualTo(State.OPEN);
            int chunk = wrong.wrongChunk().orElseThrow();
            measure("check", first, () -> study.site(0).check(sum.entry(), chunk, wrong.openings(chunk, study)));
            assertThat(study.record.state()).isEqualTo(State.FORFEITED);

            System.out.println(mode + ", " + sites + " sites: " + gas + ", one sum=" + (records + gas.get("commit")));
            assertThat(gas.values()).allSatisfy(used -> assertThat(used).isBetween(21_000L, 16_777_216L));
        }
    }

    private void measure(String name, Wallet payer, Act act) throws Abort {
        long before = payer.gasUsed();
        act.run();
        gas.put(name, payer.gasUsed() - before);
    }
}
