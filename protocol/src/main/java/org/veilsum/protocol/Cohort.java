package org.veilsum.protocol;

import java.util.Collection;
import java.util.Collections;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** The sites that a sum is to be over, and what happens when one of them is absent before it has uploaded. */
public record Cohort(SortedSet<PartyId> sites, IfAbsent ifAbsent) {
    /** A site that vanishes after its upload never matters; these are for one that vanishes before. */
    public enum IfAbsent {
        /** The sum waits for it. */
        WAIT,
        /** The sum is called off before anything is opened, and the program is told. */
        CANCEL,
        /** The sum goes on without it, while enough sites remain. */
        CONTINUE
    }

    public Cohort {
        sites = Collections.unmodifiableSortedSet(new TreeSet<>(sites));
    }

    /** All of these sites, however long that takes. */
    public static Cohort exactly(Collection<PartyId> sites) {
        return new Cohort(new TreeSet<>(sites), IfAbsent.WAIT);
    }

    /** All of these sites, or no sum at all. */
    public static Cohort allOrNone(Collection<PartyId> sites) {
        return new Cohort(new TreeSet<>(sites), IfAbsent.CANCEL);
    }

    /** Those of these sites that are there. */
    public static Cohort anyOf(Collection<PartyId> sites) {
        return new Cohort(new TreeSet<>(sites), IfAbsent.CONTINUE);
    }

    /** Whether a sum over just these contributors is the one asked for. */
    public boolean admits(Set<PartyId> contributors) {
        return sites.containsAll(contributors) && (ifAbsent == IfAbsent.CONTINUE || contributors.containsAll(sites));
    }
}
