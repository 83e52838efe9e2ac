package org.veilsum.protocol;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.veilsum.crypto.Hash;

/** What every party has accepted, out of band, before the first message. Every signature is bound to all of it. */
public final class Terms {
    private final byte[] study;
    private final Mode mode;
    private final Quorum quorum;
    private final boolean waits;
    private final SortedMap<PartyId, PublicIdentity> roster;
    private final List<PartyId> sites;
    private final byte[] digest;

    /**
     * Fixes the terms of a run.
     *
     * @param study a hash of the program that the sites run, and of the protocol's name
     * @param waits whether the study waits for an absent site, or goes on without it
     * @param roster the sites, and the helper or dealer where the protocol has one
     */
    public Terms(byte[] study, Mode mode, Quorum quorum, boolean waits, Map<PartyId, PublicIdentity> roster) {
        this.study = study.clone();
        this.mode = mode;
        this.quorum = quorum;
        this.waits = waits;
        this.roster = Collections.unmodifiableSortedMap(new TreeMap<>(roster));
        sites = this.roster.keySet().stream().filter(PartyId::isSite).toList();
        if (sites.size() != quorum.sites()) {
            throw new IllegalArgumentException("the roster has " + sites.size() + " sites, not " + quorum.sites());
        }
        Hash hash = Hash.of("terms").add(study).add(mode.name()).add(waits ? 1 : 0);
        hash.add(quorum.threshold()).add(quorum.contributors());
        this.roster.forEach(
                (party, keys) -> hash.add(party.role().name()).add(party.name()).add(keys.encode()));
        digest = hash.done();
    }

    public byte[] study() {
        return study.clone();
    }

    public byte[] digest() {
        return digest.clone();
    }

    public Mode mode() {
        return mode;
    }

    public Quorum quorum() {
        return quorum;
    }

    public int threshold() {
        return quorum.threshold();
    }

    public boolean waits() {
        return waits;
    }

    public SortedMap<PartyId, PublicIdentity> roster() {
        return roster;
    }

    /** The roster's sites, in order. */
    public List<PartyId> sites() {
        return sites;
    }

    /** The site's place in the roster, from 1: its point in a secret sharing. */
    public int number(PartyId site) {
        int index = Collections.binarySearch(sites, site);
        if (index < 0) {
            throw new IllegalArgumentException(site + " is not a site of this study");
        }
        return index + 1;
    }

    /** Whether this party is in the roster and signed the digest. */
    public boolean signed(PartyId party, byte[] digest, byte[] signature) {
        PublicIdentity keys = roster.get(party);
        return keys != null && keys.verifies(digest, signature);
    }
}
