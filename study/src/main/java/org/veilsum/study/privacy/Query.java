package org.veilsum.study.privacy;

/**
 * All that is public about a vector before it is noised.
 *
 * @param sensitivity the furthest that adding or removing one row moves it
 * @param largest a bound on its entries at one site. An entry beyond it may be cut down, which costs no privacy
 * @param whole whether its entries are whole numbers, which need no rounding
 */
record Query(String label, int length, double sensitivity, double largest, boolean whole) {
    /** Counts, of which one row raises {@code touched} by 1. */
    static Query counts(String label, int length, int touched, double rows) {
        return new Query(label, length, Math.sqrt(touched), rows, true);
    }

    /** Totals, to {@code touched} of which one row adds from -1 to 1. */
    static Query totals(String label, int length, int touched, double rows) {
        return new Query(label, length, Math.sqrt(touched), rows, false);
    }
}
