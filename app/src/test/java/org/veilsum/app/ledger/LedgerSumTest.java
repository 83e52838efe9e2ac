package org.veilsum.app.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsum.app.ledger.StudyRecord.State;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Cohort;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Quorum;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.Sum;
import org.veilsum.protocol.channel.InProcess;
import org.veilsum.protocol.channel.Link;
import org.veilsum.protocol.channel.Network;
import org.veilsum.protocol.channel.Packet;
import org.veilsum.protocol.channel.Party;
import org.veilsum.protocol.lattice.ThresholdLattice;
import org.veilsum.protocol.ledger.Archive;
import org.veilsum.protocol.ledger.Books;
import org.veilsum.protocol.ledger.Commitment;
import org.veilsum.protocol.ledger.Ledger;
import org.veilsum.protocol.ledger.Part;
import org.veilsum.protocol.ledger.Post;
import org.veilsum.protocol.run.LocalRun;
import org.veilsum.study.file.Study;

/** One real sum on a real node, with a party that lies to the contract. */
@Tag("full")
class LedgerSumTest {
    private static final String SHARE = "partial decryption";
    private static final List<PartyId> SITES =
            Stream.of("a", "b", "c", "d").map(PartyId::site).toList();

    private static Anvil anvil;

    private final Set<String> steps = ConcurrentHashMap.newKeySet();
    private Rehearsal rehearsal;
    private StudyRecord record;
    private UnaryOperator<Commitment> lie = UnaryOperator.identity();
    private boolean falseRoot;
    private boolean closesEarly;

    @BeforeAll
    static void start() throws IOException {
        anvil = new Anvil();
    }

    @AfterAll
    static void stop() {
        anvil.close();
    }

    @ParameterizedTest
    @CsvSource({"HYBRID, 140000, true", "DIRECT, 1001, false", "DIRECT, 32769, true"})
    void theSumIsExactAndOnlyOneBlockGoesOnTheChainWhole(Mode mode, int length, boolean masked) throws Exception {
        assertThat(sum(mode, length).values()).isEqualTo(expected(SITES, length));
        assertThat(steps).contains(SHARE);
        assertThat(committed().entry().bulk().chunks() > 0).isEqualTo(masked);
        rehearsal.close();
        assertThat(record.state()).isEqualTo(State.SETTLED);
        assertThat(anvil.node().balance(record.address())).isZero();
    }

    @ParameterizedTest
    @EnumSource(names = {"HYBRID", "DIRECT"})
    void oneAlteredCoefficientLosesTheBondAndNoShareIsReleased(Mode mode) throws Exception {
        lie = honest -> {
            byte[] sum = honest.sum().published().clone();
            sum[30_000] ^= 1;
            return Staged.withSum(honest, new Post(sum, honest.sum().bulkRoot()));
        };
        caught(mode, "is wrong in chunk 75", State.FORFEITED);
    }

    @Test
    void leavingOutAListedSiteLosesTheBondAndNoShareIsReleased() throws Exception {
        lie = honest -> Staged.withSum(honest, sumOfThree(honest));
        caught(Mode.HYBRID, "is wrong in chunk 0", State.FORFEITED);
    }

    @Test
    void aRightSumOverOtherSitesThanWereSignedIsNotDecrypted() throws Exception {
        lie = honest -> new Commitment(
                honest.entry(),
                honest.position(),
                honest.manifest(),
                honest.uploads().headMap(3),
                sumOfThree(honest));
        caught(Mode.HYBRID, "not the one that the sites signed", State.OPEN);
    }

    @Test
    void aSiteThatRecordsAFalseRootIsLeftOut() throws Exception {
        falseRoot = true;
        assertThat(sum(Mode.HYBRID, 100).values()).isEqualTo(expected(SITES.subList(0, 3), 100));
        assertThat(committed().uploads()).containsOnlyKeys(0, 1, 2);
        assertThat(record.state()).isEqualTo(State.OPEN);
    }

    @ParameterizedTest
    @EnumSource(names = {"HYBRID", "DIRECT"})
    void aSumIsNotDecryptedOnceTheContractIsClosed(Mode mode) throws Exception {
        closesEarly = true;
        caught(mode, "contract is closed", State.CLOSED);
    }

    private Commitment committed() throws Abort {
        return record.commitment(record.sumIds().getLast()).orElseThrow();
    }

    private void caught(Mode mode, String complaint, State end) throws Abort {
        assertThatThrownBy(() -> sum(mode, 100)).isInstanceOf(Abort.class).hasMessageContaining(complaint);
        assertThat(steps).contains("ciphertext").doesNotContain(SHARE);
        assertThat(record.state()).isEqualTo(end);
    }

    private static Post sumOfThree(Commitment honest) {
        Part.Total total = honest.entry().published().total();
        honest.uploads().headMap(3).values().forEach(post -> total.add(post.published()));
        return new Post(total.sum(), honest.sum().bulkRoot());
    }

    private static int[] values(PartyId site, int length) {
        return new Random(site.hashCode()).ints(length, -1_000_000, 1_000_000).toArray();
    }

    private static int[] expected(List<PartyId> sites, int length) {
        List<int[]> all = sites.stream().map(site -> values(site, length)).toList();
        return IntStream.range(0, length)
                .map(i -> all.stream().mapToInt(values -> values[i]).sum())
                .toArray();
    }

    private Sum sum(Mode mode, int length) throws IOException, Abort {
        LocalRun run = new LocalRun(new byte[32], mode, new Quorum(4, 3, 3), false, SITES);
        var settings = new Study.Ledger(Optional.of(anvil.url()), 1, 1, 60, Optional.empty(), new TreeMap<>());
        rehearsal = new Rehearsal(settings, run.terms(), Optional.empty(), new Listener(_ -> {}));
        record = rehearsal.ledger(PartyId.COORDINATOR).studyRecord();
        Request request = new Request("test", 0, length, new Cohort(new TreeSet<>(SITES), Cohort.IfAbsent.CONTINUE));
        SortedMap<PartyId, Sum> sums = run.run(
                tapped(),
                party -> new ThresholdLattice(books(party)),
                party -> (secure, _) ->
                        secure.sum(request, () -> values(party, length)).orElseThrow(),
                (_, _) -> {});
        return sums.get(SITES.getFirst());
    }

    private Books books(PartyId party) {
        Ledger honest = rehearsal.ledger(party);
        if (!party.isSite() && closesEarly) {
            ChainLedger closing = new ChainLedger(record, rehearsal.wallet(party)) {
                @Override
                public void commit(Commitment commitment) throws Abort {
                    super.commit(commitment);
                    close();
                }
            };
            return Books.atCoordinator(closing, Archive.NONE);
        }
        if (!party.isSite()) {
            return Books.atCoordinator(
                    changed(Ledger.class, honest, each -> each instanceof Commitment sum ? lie.apply(sum) : each),
                    Archive.NONE);
        }
        if (falseRoot && party.equals(SITES.getLast())) {
            return Books.atSite(_ -> changed(
                    Ledger.class,
                    honest,
                    each -> each instanceof Post post ? new Post(post.published(), new byte[32]) : each));
        }
        return rehearsal.books(party);
    }

    private Network tapped() {
        return parties -> {
            SortedMap<PartyId, Party<?>> tapped = new TreeMap<>();
            parties.forEach((id, party) -> tapped.put(
                    id,
                    link -> party.run(changed(Link.class, link, each -> {
                        if (each instanceof Packet packet) {
                            steps.add(packet.step());
                        }
                        return each;
                    }))));
            return new InProcess().run(tapped);
        };
    }

    /** The target, with every argument of every call passed through {@code change}. */
    private static <T> T changed(Class<T> type, T target, UnaryOperator<Object> change) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (_, method, arguments) -> {
                    try {
                        return method.invoke(
                                target,
                                arguments == null
                                        ? null
                                        : Stream.of(arguments).map(change).toArray());
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
