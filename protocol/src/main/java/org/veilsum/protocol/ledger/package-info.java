/**
 * What the parties of a {@code threshold-lattice} study put on a public ledger, and check against it. The chain itself
 * is behind {@link org.veilsum.protocol.ledger.Ledger}.
 *
 * <ol>
 *   <li>Each site publishes its part of the public key, and uses only parts that the others published.
 *   <li>Each contributor records its ciphertext and the Merkle root of its masked vector, and then uploads both.
 *   <li>The coordinator lists only uploads that match their records. Once the manifest is signed it stores the masked
 *       vectors, and commits to the list, the summed ciphertext and the root of the summed vectors.
 *   <li>A decryptor adds the recorded ciphertexts again. If one chunk differs it has the contract redo that chunk, which
 *       forfeits the coordinator's bond, and it decrypts nothing.
 * </ol>
 *
 * <p>Where it departs from the application: that stores every ciphertext and redoes the whole sum on the chain, which
 * no transaction has room for. And a penalty cannot undo a decryption, so privacy rests on the protocol's own checks,
 * which all still run.
 */
@NullMarked
package org.veilsum.protocol.ledger;

import org.jspecify.annotations.NullMarked;
