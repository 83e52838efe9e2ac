package org.veilsum.learning.model;

/**
 * Rows as a model reads them.
 *
 * @param targets a class's index, or a scaled number
 */
public record Examples(float[][] inputs, float[] targets) {
    public int count() {
        return inputs.length;
    }
}
