package org.veilsum.study.report;

import java.util.Collections;
import java.util.List;
import java.util.SequencedMap;
import org.veilsum.learning.metrics.Scores;

/**
 * What a report says that a study's outcome does not hold.
 *
 * @param sites every site on the roster, whether or not it came
 * @param disclosure who could learn what, as points under headings, in the words that each site approved
 * @param rehearsal whether all parties ran in one process
 * @param source where the data came from, if that is known
 * @param local models' scores on one site's own test rows, which only that site's copy has
 */
public record Setting(
        List<String> sites,
        SequencedMap<String, List<String>> disclosure,
        boolean rehearsal,
        List<String> source,
        SequencedMap<String, Scores> local) {
    public Setting(List<String> sites, SequencedMap<String, List<String>> disclosure, boolean rehearsal) {
        this(sites, disclosure, rehearsal, List.of(), Collections.emptyNavigableMap());
    }

    public Setting withSource(List<String> sentences) {
        return new Setting(sites, disclosure, rehearsal, sentences, local);
    }

    public Setting withLocal(SequencedMap<String, Scores> scores) {
        return new Setting(sites, disclosure, rehearsal, source, scores);
    }
}
