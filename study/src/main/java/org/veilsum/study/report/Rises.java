package org.veilsum.study.report;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.veilsum.learning.features.Term;
import org.veilsum.study.results.Description;
import org.veilsum.study.results.Outcome;

/** The rise in each term for which its effect reads well: 1 for a flag, otherwise a power of ten near its deviation. */
public final class Rises {
    private Rises() {}

    /** By the term's name. */
    public static Map<String, Double> of(Outcome outcome) {
        Set<String> counted = outcome.description().variables().stream()
                .filter(Description.Categorical.class::isInstance)
                .map(Description.Variable::name)
                .collect(Collectors.toSet());
        Map<String, Double> rises = new HashMap<>();
        for (Term term : outcome.design().encoding().terms()) {
            String name = term.name(outcome.design().study().features());
            boolean flag = !term.categories().isEmpty() || counted.contains(name);
            rises.put(name, flag ? 1 : Math.pow(10, Math.floor(Math.log10(2 * term.scale()))));
        }
        return rises;
    }
}
