package org.veilsum.study.results;

import java.util.SequencedMap;
import org.veilsum.study.file.Study;

/**
 * What a private study spent at a site that took part in all of it.
 *
 * @param epsilon at the budget's delta, and never above the budget's epsilon
 * @param adders how many sites' noise the guarantee counts on
 * @param rho the cost of each kind of release; unlike epsilons, these add up
 */
public record Spending(Study.Privacy budget, double epsilon, int adders, SequencedMap<String, Double> rho) {}
