package org.veilsum.protocol.round;

/** What a role is asked to sum: {@code length} signed values whose sums stay strictly within ±2^(bits - 1). */
public record Shape(int length, int bits) {}
