/**
 * The {@code two-server} protocol: BCP under a key of each site's own, summed by two servers that do not collude and
 * that both stay ignorant of the sum. It follows Peter, Tews and Katzenbeisser's two-server scheme.
 *
 * <ol>
 *   <li>Each site uploads (A_i, B_i), and signs A_i.
 *   <li>The coordinator sends the helper every A_i, and the product of the B_i with a uniform blind added.
 *   <li>The helper checks the manifest, decrypts the blinded sum, and encrypts it to every site.
 *   <li>The coordinator takes the blind out of each site's ciphertext, and the site decrypts.
 * </ol>
 *
 * <p>Unlike the source, it blinds the merged ciphertext rather than each upload, and never averages inside one.
 * {@code docs/protocols/two-server.md} lists every departure with its reason.
 */
@NullMarked
package org.veilsum.protocol.twoserver;

import org.jspecify.annotations.NullMarked;
