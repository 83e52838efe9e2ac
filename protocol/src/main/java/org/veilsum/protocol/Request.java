package org.veilsum.protocol;

/**
 * One sum that a program asks for. The coordinator sees all of it, even where it does not see the sum.
 *
 * @param label what is summed, in a few words for people, such as "column statistics"
 * @param round the training round, from 1; 0 before training
 */
public record Request(String label, int round, int length, Cohort cohort) {
    public static final int MAX_LABEL_LENGTH = 100;
    public static final int MAX_LENGTH = 1 << 30;

    public Request {
        if (length < 1 || length > MAX_LENGTH) {
            throw new IllegalArgumentException("a sum has from 1 to " + MAX_LENGTH + " values, not " + length);
        }
        if (round < 0 || label.length() > MAX_LABEL_LENGTH) {
            throw new IllegalArgumentException("a sum's round is not negative, and its label is short");
        }
    }
}
