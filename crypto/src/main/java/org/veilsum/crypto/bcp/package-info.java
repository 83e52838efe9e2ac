/**
 * The cryptosystem of Bresson, Catalano and Pointcheval: ElGamal mod N^2, in which plaintexts add and the factors of N
 * are a second trapdoor that opens every user's key.
 *
 * <p>With g a square of full order, a secret key a has the public key h = g^-a. A block m in Z_N is encrypted as A =
 * g^r, B = h^r (1 + mN), and decrypted as m = L(B A^a). It departs from the paper in four ways:
 *
 * <ul>
 *   <li>The sign of a is flipped, so that decryption needs no inverse.
 *   <li>a and r have 256 bits. Besides DDH mod N^2, that assumes that short discrete logarithms are hard; the best
 *       known attack takes 2^128 steps.
 *   <li>A user has several independent keys, and one A serves a block under each of them, for any number of users
 *       (multi-recipient ElGamal).
 *   <li>The master finds a mod N, which for a short key is all of it, and from then on decrypts as the user does. So
 *       the factors never touch a ciphertext.
 * </ul>
 */
@NullMarked
package org.veilsum.crypto.bcp;

import org.jspecify.annotations.NullMarked;
