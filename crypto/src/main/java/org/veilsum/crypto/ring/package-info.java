/**
 * Arithmetic in Z_q[X]/(X^N + 1) for primes q just under 2^50, with the samplers and the bit packing that lattice
 * schemes need. A polynomial is a {@code long[]} of residues in [0, q).
 *
 * <p>The inner loops exist twice, behind {@code Kernel}: on the Vector API, and as plain loops for small jobs and for
 * processors without fused multiply-add. Both give the same numbers, and so the same bytes, at any vector width.
 */
@NullMarked
package org.veilsum.crypto.ring;

import org.jspecify.annotations.NullMarked;
