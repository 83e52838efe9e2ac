/**
 * What BCP and Paillier share: a safe-prime modulus N, arithmetic mod N^2, and the packing of signed slots into Z_N.
 *
 * <p>Operations take whole batches, because a batch is what fills the processor's vector lanes.
 */
@NullMarked
package org.veilsum.crypto.residue;

import org.jspecify.annotations.NullMarked;
