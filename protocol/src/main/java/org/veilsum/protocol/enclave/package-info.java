/**
 * The {@code enclave} protocol: BCP under a key of each site's own, opened and summed inside an attested enclave that
 * holds the master key. The coordinator only relays.
 *
 * <ol>
 *   <li>The enclave makes its keys, and attests them together with the terms and each site's fresh value.
 *   <li>Each site checks that evidence against its own policy, then uploads a signed ciphertext.
 *   <li>The enclave checks the manifest, decrypts every upload, and adds them.
 *   <li>It encrypts the sum to every site, and signs what each is to receive.
 * </ol>
 *
 * <p>In hybrid mode BCP carries only a key, and AES-GCM the vector. {@code docs/protocols/enclave.md} lists every
 * departure from the published scheme with its reason.
 */
@NullMarked
package org.veilsum.protocol.enclave;

import org.jspecify.annotations.NullMarked;
