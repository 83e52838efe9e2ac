package org.veilsum.study;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.metrics.Scores;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Identity;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.PublicIdentity;
import org.veilsum.protocol.Quorum;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.SecureSum;
import org.veilsum.protocol.Sum;
import org.veilsum.protocol.Terms;
import org.veilsum.study.file.Study;
import org.veilsum.study.file.StudyFile;
import org.veilsum.study.results.Outcome;

/** Runs a study on one set of rows, as a baseline. Each sum is just its one input, and nothing leaves the process. */
public final class Solo implements SecureSum {
    private static final PartyId SELF = PartyId.site("self");

    /** What only makes sense among several sites. */
    private static final List<String> ALONE =
            List.of("training.share=1", "training.weights=rows", "privacy=null", "public_data=null");

    private final Terms terms;

    /** Terms name at least two sites, so these have a second that never comes and is not waited for. */
    private Solo() {
        PublicIdentity keys = Identity.fresh(SELF).publicIdentity();
        terms = new Terms(
                new byte[0], Mode.AUTO, new Quorum(2, 2, 2), false, Map.of(SELF, keys, PartyId.site("nobody"), keys));
    }

    public static Outcome run(Study study, SiteData data) throws Abort {
        var plan = new Plan(StudyFile.parse(StudyFile.canonical(study), study.name(), ALONE), Optional.empty());
        return new StudyProgram(plan, SELF, Optional.of(data), _ -> {}).run(new Solo(), Optional.empty());
    }

    /**
     * How a model trained on one site's rows alone scores on its test rows. None where there is nothing to compare: the
     * site has no test rows or too few rows to train on, or the model is trained outside Veilsum.
     */
    public static Optional<Scores> ownModel(Study study, SiteData data) {
        if (data.test().count() == 0 || study.model().type() == Study.ModelType.EXTERNAL) {
            return Optional.empty();
        }
        try {
            return Optional.of(run(study, data).test());
        } catch (BadInput | Abort _) {
            return Optional.empty();
        }
    }

    @Override
    public Terms terms() {
        return terms;
    }

    @Override
    public Optional<Sum> sum(Request request, Supplier<int[]> input) {
        return Optional.of(new Sum(input.get(), new TreeSet<>(Set.of(SELF))));
    }

    @Override
    public void checkpoint(byte[] state) {}
}
