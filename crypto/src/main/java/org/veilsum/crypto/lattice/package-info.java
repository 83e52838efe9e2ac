/**
 * Additive ring-LWE encryption under a key that nobody holds, and that any T of n sites can use together.
 *
 * <pre>
 * keys        s = sum s_u, ternary;  pk = sum -(a s_u + e_u);  site v holds ssk_v, its Shamir share of s
 * encrypt     c0 = a u + e0;  c1 = pk u + e1 + Delta m
 * add         (C0, C1) = sum (c0, c1)
 * decrypt     m = round((C1 + C0 s + E) / Delta)
 * </pre>
 *
 * <p>E is smudging noise, so much larger than the ciphertext's own that the result says nothing about s. {@link
 * org.veilsum.crypto.lattice.KeyShare} has the two ways in which sites supply C0 s + E.
 *
 * <p>Every function handles one block, so callers may spread blocks over threads. Messages are byte strings whose
 * lengths {@link org.veilsum.crypto.lattice.Parameters} gives. Any string of the right length is a valid message, so no
 * decryption ever fails in a way that depends on a secret.
 */
@NullMarked
package org.veilsum.crypto.lattice;

import org.jspecify.annotations.NullMarked;
