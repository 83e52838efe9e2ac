package org.veilsum.crypto.ring;

/**
 * A stretch of a message that one call of {@link Packing} writes, for whoever adds messages without knowing the cipher.
 *
 * @param modulus what these fields are added modulo, or 0 if they are added as integers
 */
public record Fields(int count, int bits, long modulus) {}
