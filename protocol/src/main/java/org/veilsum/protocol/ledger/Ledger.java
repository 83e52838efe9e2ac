package org.veilsum.protocol.ledger;

import java.util.Optional;
import org.veilsum.protocol.Abort;

/**
 * A study's contract, as one party uses it. A write returns once it is confirmed. A read sees only what is confirmed,
 * and waits a while for what this party's node may not have heard yet. Sites go by their place in the roster, from 0.
 */
public interface Ledger {
    int ADDRESS_BYTES = 20;

    /** How a site comes by the ledger. */
    @FunctionalInterface
    interface Finder {
        /** The contract at this address, if it has the right code and the study's terms, accounts and bond. */
        Ledger find(byte[] address) throws Abort;
    }

    byte[] address();

    /** Whether the bond stands, and the last window for challenges has not begun. */
    boolean isOpen() throws Abort;

    void publishKey(byte[] epoch, byte[] key) throws Abort;

    /** The SHA-256 of the key that a site published. */
    Optional<byte[]> keyHash(byte[] epoch, int site) throws Abort;

    void record(Entry entry, Post upload) throws Abort;

    Optional<byte[]> recordedRoot(Entry entry, int site) throws Abort;

    void commit(Commitment commitment) throws Abort;

    Optional<Commitment> commitment(byte[] id) throws Abort;

    /** Has the contract redo a wrong chunk, which forfeits the bond, unless another party has already seen to that. */
    void check(Entry entry, int chunk, byte[] openings) throws Abort;
}
