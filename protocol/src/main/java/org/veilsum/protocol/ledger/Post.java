package org.veilsum.protocol.ledger;

/** What the chain shows of an upload or a sum: the ciphertext in full, and the Merkle root of the masked vector. */
public record Post(byte[] published, byte[] bulkRoot) {}
