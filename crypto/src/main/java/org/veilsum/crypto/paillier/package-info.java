/**
 * Threshold Paillier with a dealer. With N = (2p' + 1)(2q' + 1), m = p'q', n holders and D = n!:
 *
 * <pre>
 * key          d = 1/N mod m, Shamir-shared mod m as s_1 .. s_n
 * ciphertext   C = (1 + MN) r^N mod N^2,   r = h^a for a fresh a
 * partial      x_i = C^(2 D s_i) mod N, with a proof against v_i = v^s_i
 * combination  w = product of x_i^(2 mu_i) = r^k mod N,   k = 4 D E,   mu_i / E the Lagrange coefficients
 * plaintext    C^k / w^N = 1 + kMN mod N^2
 * </pre>
 *
 * <p>The usual scheme (Fouque, Poupard and Stern) raises C to a share of a multiple of m, mod N^2. Here the holders take
 * the N-th root of C mod N instead, which is Shoup's threshold RSA with exponent N, and the combiner strips the
 * randomness so found. Modulus and exponent are both half as long, so a partial costs an eighth as much. And since
 * raising to the N-th power permutes the units mod N, no wrong w passes the last step.
 */
@NullMarked
package org.veilsum.crypto.paillier;

import org.jspecify.annotations.NullMarked;
