package org.veilsum.study.results;

import java.util.List;
import java.util.OptionalDouble;

/**
 * One round of training.
 *
 * @param sites the names of the sites that contributed
 * @param loss the mean loss of a row under the model that the round started from, where that was summed
 */
public record Round(int number, List<String> sites, OptionalDouble loss) {}
