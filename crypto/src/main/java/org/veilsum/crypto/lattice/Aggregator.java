package org.veilsum.crypto.lattice;

import java.util.List;
import java.util.Map;

/** What the coordinator does to a block, none of which needs a secret. */
public final class Aggregator {
    private final Parameters parameters;

    public Aggregator(Parameters parameters) {
        this.parameters = parameters;
    }

    /** C0, from each contributor's c0. */
    public byte[] add(List<byte[]> c0) {
        return Polynomial.sum(parameters, parameters.degree, c0).encode();
    }

    /** Joins T answers of {@link KeyShare#decrypt}, by holder, into one term for {@link #open}. */
    public byte[] interpolate(Map<Integer, byte[]> answers, int values) {
        return parameters.radix.truncate(interpolated(answers, values), parameters.coefficients(values));
    }

    Polynomial interpolated(Map<Integer, byte[]> answers, int values) {
        Polynomial sum = new Polynomial(parameters, parameters.width(values));
        answers.forEach((holder, answer) -> sum.add(
                Lagrange.weight(parameters, answers.keySet(), holder, 0),
                Polynomial.decode(parameters, sum.width(), answer)));
        return sum;
    }

    /**
     * Writes the sum of the contributors' values.
     *
     * @param terms each contributor's c1, and either the result of {@link #interpolate} or every decryptor's masked answer
     */
    public void open(List<byte[]> terms, int[] out, int offset, int length) {
        parameters.radix.round(terms, out, offset, length);
    }
}
