/**
 * The {@code threshold-lattice} protocol: sites make one ring-LWE key between them, the coordinator adds their
 * ciphertexts, and any T sites decrypt the sum. It follows the Chinese patent application of Shao, Tian and Zhang, "A
 * data processing method and related device".
 *
 * <p><b>Keys</b> ({@code KeyCeremony}). Each site commits to its part of the public key, then reveals it and shares its
 * part of the secret. Sites confirm to each other that they saw the same commitments.
 *
 * <p><b>Hybrid mode</b> sums the key of a mask, as the application describes.
 *
 * <ol>
 *   <li>Each contributor uploads (c0, c1), and shares of fresh smudging noise.
 *   <li>After the manifest, the coordinator sends T sites every c0 and their noise shares.
 *   <li>Each adds up the signed c0 itself and answers once. If one fails, another site is asked.
 * </ol>
 *
 * <p><b>Direct mode</b> sums the vector, for which noise shares and every site's c0 would be too much to send.
 *
 * <ol>
 *   <li>Each contributor uploads (c0, c1). The manifest fixes the sum C0.
 *   <li>Each contributor signs a random checksum of its c0. For one that has gone, its c0 stands in.
 *   <li>The coordinator names T decryptors. Each checks C0 against the checksums, and answers with noise of its own
 *       under pairwise masks. If one fails, the coordinator names another T.
 * </ol>
 *
 * <p>With a ledger, each of these steps also goes through {@link org.veilsum.protocol.ledger.Books}.
 *
 * <p>Where it departs from the application: noise is fresh for every sum, since one noise share used twice gives away
 * the key share; it is wide enough to hide the key; decryptors check what they decrypt; and sites weight their own
 * values, since a coordinator that chose the weights could single one site out.
 */
@NullMarked
package org.veilsum.protocol.lattice;

import org.jspecify.annotations.NullMarked;
