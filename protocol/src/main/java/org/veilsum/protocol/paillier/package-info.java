/**
 * The sum under threshold Paillier, with a key that a dealer shared out once and forgot.
 *
 * <ol>
 *   <li>For each epoch the coordinator relays the {@link org.veilsum.protocol.paillier.Deal}. Each site checks the
 *       dealer's signature and opens its share.
 *   <li>Each contributor uploads its packed, encrypted vector, and the manifest fixes the set.
 *   <li>T sites are sent all the ciphertexts. Each checks them against the manifest and multiplies them itself, since it
 *       could not tell their product from one site's ciphertext. It returns a partial decryption with a proof.
 *   <li>The coordinator combines the partials. A site whose partial is missing or wrong is replaced by another; the set
 *       of contributors never changes.
 * </ol>
 */
@NullMarked
package org.veilsum.protocol.paillier;

import org.jspecify.annotations.NullMarked;
