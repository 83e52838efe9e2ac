package org.veilsum.study;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.SortedMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.veilsum.learning.table.Table;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Program;
import org.veilsum.protocol.Quorum;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.SecureSum;
import org.veilsum.protocol.Sum;
import org.veilsum.protocol.Terms;
import org.veilsum.protocol.channel.InProcess;
import org.veilsum.protocol.plain.Plain;
import org.veilsum.protocol.run.LocalRun;
import org.veilsum.study.file.Rows;
import org.veilsum.study.file.Study;
import org.veilsum.study.file.StudyFile;
import org.veilsum.study.results.Outcome;

/** Runs a study over made-up rows under the plain protocol, and keeps what went into its sums and checkpoints. */
public final class Trial {
    /** One site's vector in a sum that was opened. */
    public record Input(PartyId site, Request request, int[] values) {}

    public final List<Input> inputs = new CopyOnWriteArrayList<>();
    public final List<byte[]> checkpoints = new CopyOnWriteArrayList<>();
    private final Plan plan;
    private final List<Rows> rows;
    private final List<PartyId> sites;
    private BiPredicate<PartyId, Request> leaves = (_, _) -> false;
    private BiFunction<Request, Sum, Sum> told = (_, sum) -> sum;

    /** Sites are named s0, s1 and so on, and each is tested on its training rows. */
    public Trial(Plan plan, List<Rows> rows) {
        this.plan = plan;
        this.rows = rows;
        sites = IntStream.range(0, rows.size())
                .mapToObj(i -> PartyId.site("s" + i))
                .toList();
    }

    public Trial(Study study, List<Rows> rows) {
        this(new Plan(study, Optional.empty()), rows);
    }

    /** A binary FedAvg study of four numeric columns, unless the settings say otherwise. */
    public static Study study(String... settings) {
        return StudyFile.parse("""
                task: binary
                label: y
                columns: {a: number, b: number, c: number, d: number, y: [0, 1]}
                training: {algorithm: fedavg}
                """, "test", List.of(settings));
    }

    /** Sites of these sizes, with normal columns and a label that depends on the first two. */
    public static List<Rows> rows(Study study, int... sizes) {
        var random = new Random(1);
        List<Rows> sites = new ArrayList<>();
        for (int size : sizes) {
            double[][] columns = new double[study.features().size()][size];
            for (double[] column : columns) {
                Arrays.setAll(column, _ -> random.nextGaussian());
            }
            double[] labels = new double[size];
            for (int row = 0; row < size; row++) {
                double signal = 2 * columns[0][row] - columns[1][row] + 0.5 * random.nextGaussian();
                int classes = study.classes().size();
                labels[row] = classes == 0 ? signal : Math.clamp((long) (signal + classes / 2.0), 0, classes - 1);
            }
            sites.add(new Rows(
                    new Table(study.features(), columns, new int[size]), labels, new double[0], new double[0], 0));
        }
        return sites;
    }

    /** The site vanishes at the first sum of this round with this label. */
    public Trial losing(String site, int round, String label) {
        leaves = (party, request) -> party.name().equals(site)
                && request.round() == round
                && request.label().equals(label);
        return this;
    }

    /** Every party is told another result for the sums with this label. */
    public Trial altering(String label, UnaryOperator<int[]> change) {
        told = (request, sum) -> request.label().equals(label)
                ? new Sum(change.apply(sum.values().clone()), sum.contributors())
                : sum;
        return this;
    }

    /** The coordinator's outcome. */
    public Outcome run() throws Abort {
        return runFrom(Optional.empty()).get(PartyId.COORDINATOR);
    }

    public SortedMap<PartyId, Outcome> runFrom(Optional<byte[]> start) throws Abort {
        boolean waits = plan.study().protocol().dropouts() == Study.Dropouts.WAIT;
        var run = new LocalRun(plan.digest(), Mode.AUTO, Quorum.of(sites.size(), OptionalInt.empty(), 3), waits, sites);
        return run.run(new InProcess(), _ -> new Plain(), party -> program(party, start), (_, _) -> {});
    }

    private Program<Outcome> program(PartyId party, Optional<byte[]> start) {
        Optional<SiteData> data = Optional.of(party)
                .filter(PartyId::isSite)
                .map(site -> rows.get(sites.indexOf(site)))
                .map(own -> new SiteData(own, own, 0));
        return (sums, checkpoint) ->
                new StudyProgram(plan, party, data, _ -> {}).run(watched(party, sums), checkpoint.or(() -> start));
    }

    private SecureSum watched(PartyId party, SecureSum sums) {
        return new SecureSum() {
            @Override
            public Terms terms() {
                return sums.terms();
            }

            @Override
            public Optional<Sum> sum(Request request, Supplier<int[]> input) throws Abort {
                if (leaves.test(party, request)) {
                    throw new Abort(Abort.Reason.STOPPED, "gone");
                }
                List<Input> own = new ArrayList<>();
                Optional<Sum> sum = sums.sum(request, () -> {
                    int[] values = input.get();
                    own.add(new Input(party, request, values.clone()));
                    return values;
                });
                sum.ifPresent(_ -> inputs.addAll(own));
                return sum.map(opened -> told.apply(request, opened));
            }

            @Override
            public void checkpoint(byte[] state) {
                if (!party.isSite()) {
                    checkpoints.add(state);
                }
                sums.checkpoint(state);
            }
        };
    }
}
