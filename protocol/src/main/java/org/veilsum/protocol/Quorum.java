package org.veilsum.protocol;

import java.util.OptionalInt;

/**
 * How many sites it takes.
 *
 * @param threshold how many must sign a sum's manifest and, in the threshold protocols, decrypt
 * @param contributors the fewest whose values a sum may hold
 */
public record Quorum(int sites, int threshold, int contributors) {
    /** The noise and packing bounds of the protocols hold up to here. */
    public static final int MAX_SITES = 128;

    /** With two sites, each can subtract its own values from the sum and read the other's. */
    public static final int DEFAULT_MIN_SITES = 3;

    public Quorum {
        if (sites > MAX_SITES) {
            throw new IllegalArgumentException("a study has at most " + MAX_SITES + " sites, not " + sites);
        }
        if (sites < 2) {
            throw new IllegalArgumentException("a secure sum needs several sites, not " + sites);
        }
        if (threshold > sites || 2 * threshold <= sites) {
            throw new IllegalArgumentException("with " + sites + " sites the threshold is from " + (sites / 2 + 1)
                    + " to " + sites + ", not " + threshold
                    + ": it must be a majority, or two groups could each open a different sum");
        }
        if (contributors > sites) {
            throw new IllegalArgumentException("a sum needs at least " + contributors + " sites, and there are " + sites
                    + (sites == 2
                            ? ". With two, each can work out the other's values; set min_sites to 2 to accept that"
                            : ""));
        }
        if (contributors < threshold) {
            throw new IllegalArgumentException("a sum needs at least as many contributors as the threshold");
        }
    }

    /** The threshold defaults to more than two thirds of the sites. */
    public static Quorum of(int sites, OptionalInt threshold, int minSites) {
        int signers = threshold.orElse(2 * sites / 3 + 1);
        return new Quorum(sites, signers, Math.max(minSites, signers));
    }

    /** The most sites that may pool what they know with a coordinator that lies about who took part. */
    public int colluders() {
        return Math.min(2 * threshold - sites - 1, contributors - 2);
    }
}
