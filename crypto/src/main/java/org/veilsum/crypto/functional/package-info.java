/**
 * Decentralised multi-client functional encryption for sums on BLS12-381, after Chotard, Dufour Sans, Gay, Phan and
 * Pointcheval. With G the generator of G1 and (U1, U2) a coordinate's label hashed to the curve:
 *
 * <pre>
 * ciphertext    c_i  = s_i1 U1 + s_i2 U2 + x_i G         s_i in Z_p^2, used for one vector only
 * partial key   dk_i = s_i + t_i                         the t_i add up to zero
 * decryption    sum c_i - dk_1 U1 - dk_2 U2 = (sum x_i) G,   dk = sum dk_i
 * </pre>
 *
 * <p>The published scheme keeps s_i for many vectors, so it must hide dk in G2 and decrypt with pairings; that is
 * {@link org.veilsum.crypto.functional.PairingForm}. A key that serves once can be summed in the clear, which is {@link
 * org.veilsum.crypto.functional.FastForm}.
 *
 * <p>Multiplications of points by keys and plaintexts are blst's, in constant time. Arithmetic on scalars is {@code
 * BigInteger}'s, which is not. The discrete logarithm takes time that depends on the sum alone.
 */
@NullMarked
package org.veilsum.crypto.functional;

import org.jspecify.annotations.NullMarked;
