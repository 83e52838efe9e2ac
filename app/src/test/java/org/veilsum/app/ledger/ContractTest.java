package org.veilsum.app.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilsum.app.ledger.Staged.BOND;
import static org.veilsum.app.ledger.Staged.DEPOSIT;
import static org.veilsum.app.ledger.Staged.SMALL;
import static org.veilsum.app.ledger.Staged.WINDOW;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsum.app.ledger.StudyRecord.State;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.ledger.Commitment;
import org.veilsum.protocol.ledger.Entry;
import org.veilsum.protocol.ledger.Post;
import org.web3j.abi.datatypes.Address;

/** The contract's rules, on a real node. */
@Tag("full")
class ContractTest {
    private static final BigInteger SHARE = BOND.subtract(DEPOSIT).divide(BigInteger.valueOf(4));

    private static Anvil anvil;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() throws IOException {
        anvil = new Anvil();
    }

    @AfterAll
    static void stop() {
        anvil.close();
    }

    private static void refused(String reason, ThrowingCallable call) {
        assertThatThrownBy(call).hasMessageContaining(reason);
    }

    /** Sent bare, since the client would wait to see whether another party was first. */
    private static void send(Staged study, String call) throws Abort, Reverted {
        anvil.wallet().send(study.record.address(), BigInteger.ZERO, call);
    }

    private static void check(Staged study, Entry entry, int chunk, byte[] openings) throws Abort, Reverted {
        send(
                study,
                Abi.call(
                        "check",
                        Abi.hashOf(entry.id()),
                        Abi.bytesOf(entry.layout()),
                        Abi.numberOf(chunk),
                        Abi.bytesOf(openings)));
    }

    @Test
    void theShippedCodeIsWhatTheSourceCompilesTo() throws IOException {
        Properties compiled = Tools.compile("StudyLedger.sol", folder);
        assertThat(Charter.CREATION).as("run 'npm run build' in contracts").isEqualTo("0x" + compiled.get("creation"));
        assertThat(Charter.RUNTIME).isEqualTo("0x" + compiled.get("runtime"));
    }

    @Test
    void noChunkOfAnHonestSumCanBeProvedWrongThoughSitesRecordGarbage() throws Exception {
        Staged study = new Staged(anvil, 4);
        Commitment sum = study.committed();
        for (int each = 0; each < 8; each++) {
            int chunk = each;
            byte[] openings = sum.openings(chunk, study);
            refused("the sum is right", () -> check(study, sum.entry(), chunk, openings));
            openings[3] ^= 1;
            refused("not what was recorded", () -> check(study, sum.entry(), chunk, openings));
        }
        refused("not what was recorded", () -> check(study, sum.entry(), 1, sum.openings(0, study)));
        refused("no such chunk", () -> study.site(0).challenge(sum.entry(), 8));
        assertThat(study.record.state()).isEqualTo(State.OPEN);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void oneWrongBitForfeitsTheBondToTheSitesAndTheProver(boolean inBulk) throws Exception {
        Staged study = new Staged(anvil, 4);
        Commitment wrong = study.altered(study.uploaded(SMALL, 4), inBulk);
        study.coordinator.commit(wrong);
        int chunk = inBulk ? 7 : wrong.wrongChunk().orElseThrow();
        ChainLedger watcher = new ChainLedger(study.record, anvil.wallet());
        watcher.check(wrong.entry(), chunk, wrong.openings(chunk, study));
        assertThat(watcher.withdraw()).isEqualTo(DEPOSIT);
        assertThat(study.coordinator.withdraw()).isZero();
        for (int site = 0; site < 4; site++) {
            assertThat(study.site(site).withdraw()).isEqualTo(SHARE);
            assertThat(study.site(site).withdraw()).isZero();
        }
        assertThat(anvil.node().balance(study.record.address())).isZero();
        refused("forfeited", () -> study.uploaded(SMALL, 1));
    }

    @Test
    void aWithheldChunkForfeitsTheBondOnceTheWindowHasPassed() throws Exception {
        Staged study = new Staged(anvil, 4);
        Commitment sum = study.committed();
        study.coordinator.close();
        study.site(1).challenge(sum.entry(), 5);
        study.site(2).challenge(sum.entry(), 6);
        refused("too early", () -> send(study, Abi.call("expire", Abi.numberOf(1))));
        anvil.pass(WINDOW.plusMinutes(1));
        refused("too early", () -> send(study, Abi.call("settle")));
        refused("too late", () -> study.coordinator.answer(1, sum.entry(), sum.openings(5, study)));
        study.site(1).expire(1);
        assertThat(study.record.state()).isEqualTo(State.FORFEITED);
        assertThat(study.site(1).withdraw()).isEqualTo(SHARE.add(DEPOSIT).add(DEPOSIT));
        assertThat(study.site(2).withdraw()).isEqualTo(SHARE.add(DEPOSIT));
        assertThat(study.coordinator.withdraw()).isZero();
    }

    @Test
    void showingAWrongChunkForfeitsTheBondToo() throws Exception {
        Staged study = new Staged(anvil, 4);
        Commitment wrong = study.altered(study.uploaded(SMALL, 4), true);
        study.coordinator.commit(wrong);
        study.site(0).challenge(wrong.entry(), 7);
        study.coordinator.answer(0, wrong.entry(), wrong.openings(7, study));
        assertThat(study.record.state()).isEqualTo(State.FORFEITED);
    }

    @Test
    void aFalseChallengeCostsTheChallenger() throws Exception {
        Staged study = new Staged(anvil, 4);
        Commitment sum = study.committed();
        study.site(3).challenge(sum.entry(), 4);
        refused("has a challenge open", () -> study.site(3).challenge(sum.entry(), 5));
        study.coordinator.answer(3, sum.entry(), sum.openings(4, study));
        study.coordinator.close();
        refused("too early", () -> send(study, Abi.call("settle")));
        anvil.pass(WINDOW.plusMinutes(1));
        refused("no such challenge", () -> send(study, Abi.call("expire", Abi.numberOf(3))));
        refused("too late", () -> study.site(3).challenge(sum.entry(), 5));
        study.coordinator.settle();
        assertThat(study.site(3).withdraw()).isZero();
        assertThat(study.coordinator.withdraw()).isEqualTo(BOND.add(DEPOSIT));
    }

    @Test
    void aFalseRootOrAnAbandonedAttemptCannotBindTheCoordinator() throws Exception {
        Staged study = new Staged(anvil, 4);
        Commitment three = study.uploaded(SMALL, 3);
        Entry entry = three.entry();
        Post sent = three.uploads().get(0);
        study.site(3).record(entry, new Post(sent.published(), study.random(32)));
        refused("no such sum", () -> study.site(3).challenge(entry, 4));
        SortedMap<Integer, Post> four = new TreeMap<>(three.uploads());
        four.put(3, sent);
        refused(
                "not what was recorded",
                () -> study.coordinator.commit(new Commitment(entry, 0, three.manifest(), four, three.sum())));
        refused(
                "too few sites",
                () -> study.coordinator.commit(
                        new Commitment(entry, 0, three.manifest(), four.headMap(2), three.sum())));
        study.coordinator.commit(three);
        study.site(3).challenge(entry, 4);
        study.coordinator.answer(3, entry, three.openings(4, study));
        assertThat(study.record.owed(study.lead.address())).isEqualTo(DEPOSIT);
    }

    @Test
    void outsidersCanNeitherRecordNorChallenge() throws Exception {
        Staged study = new Staged(anvil, 4);
        Commitment sum = study.committed();
        ChainLedger outsider = new ChainLedger(study.record, anvil.wallet());
        refused(
                "not a site",
                () -> outsider.record(study.entry(SMALL), sum.uploads().get(0)));
        refused(
                "not a site",
                () -> study.coordinator.record(study.entry(SMALL), sum.uploads().get(0)));
        refused("not a site", () -> outsider.publishKey(study.random(32), study.random(50)));
        refused("not a site", () -> outsider.challenge(sum.entry(), 0));
        refused("not a site", outsider::waive);
        refused("not the coordinator", outsider::close);
        refused("not the coordinator", () -> study.site(0).commit(study.uploaded(SMALL, 4)));
    }

    @Test
    void nothingCanBeReplayedIntoAnotherRoundOrStudy() throws Exception {
        Staged study = new Staged(anvil, 4);
        Commitment first = study.committed();
        refused(
                "already recorded",
                () -> study.site(0).record(first.entry(), first.uploads().get(0)));
        refused("already recorded", () -> study.coordinator.commit(first));
        Entry next = study.entry(SMALL);
        refused(
                "has no record",
                () -> study.coordinator.commit(
                        new Commitment(next, 1, first.manifest(), first.uploads(), first.sum())));
        Commitment second = study.committed();
        refused("not what was recorded", () -> check(study, second.entry(), 4, first.openings(4, study)));

        // The same calls, byte for byte, give other roots in another study.
        Staged other = new Staged(anvil, 4);
        refused("has no record", () -> other.coordinator.commit(first));
        for (int site = 0; site < 4; site++) {
            other.site(site).record(first.entry(), first.uploads().get(site));
        }
        refused("not what was recorded", () -> other.coordinator.commit(first));
    }

    @Test
    void aPayeeThatCallsAgainIsPaidOnce() throws Exception {
        Wallet owner = anvil.wallet();
        String payee = owner.send(
                        Wallet.NOWHERE,
                        BigInteger.ZERO,
                        "0x" + Tools.compile("test/Reentrant.sol", folder).get("creation"))
                .getContractAddress();
        Staged study = new Staged(anvil, 3, payee);
        Commitment wrong = study.altered(study.uploaded(SMALL, 3), false);
        study.coordinator.commit(wrong);
        check(study, wrong.entry(), 2, wrong.openings(2, study));
        owner.send(payee, BigInteger.ZERO, Abi.call("collect", new Address(study.record.address())));
        assertThat(anvil.node().balance(payee)).isEqualTo(SHARE);
        String refusals = (String) anvil.tell("eth_getStorageAt", payee, "0x0", "latest");
        assertThat(Abi.of(refusals).number(0)).isOne();
    }

    @Test
    void aSiteRefusesOtherCodeAnotherConstructorAndOtherTerms() throws Exception {
        Staged study = new Staged(anvil, 4);
        Charter agreed = study.charter;
        Charter cheap = new Charter(agreed.terms(), agreed.coordinator(), agreed.sites(), 3, DEPOSIT, WINDOW);
        String underpaid = ChainLedger.deploy(study.lead, cheap);
        refused("than was agreed", () -> ChainLedger.find(anvil.node(), study.lead, agreed, underpaid));

        String padded = study.lead
                .send(Wallet.NOWHERE, BOND, agreed.deployment() + "00")
                .getContractAddress();
        refused("was not deployed as", () -> ChainLedger.find(anvil.node(), study.lead, agreed, padded));

        anvil.tell("anvil_setCode", study.record.address(), Charter.RUNTIME + "00");
        anvil.tell("evm_mine");
        refused(
                "is not this version",
                () -> ChainLedger.find(anvil.node(), study.lead, agreed, study.record.address()));
    }
}
