/**
 * The sum under decentralised multi-client functional encryption: no authority, and no key that outlives one sum.
 *
 * <ol>
 *   <li>Each contributor encrypts under a fresh key, and uploads with it a Shamir share of that key for every site.
 *   <li>The manifest fixes the set U.
 *   <li>Each site of U sends its partial key, hidden by its part of a zero-sum matrix agreed pairwise within U.
 *   <li>If one is missing or wrong, any T sites each send the sum over U of their shares. That gives the same key, so U
 *       never shrinks and no second sum is opened.
 * </ol>
 *
 * <p>It follows Chinese patent CN113836556B, except that keys are fresh for each sum, the function is always the plain
 * sum over U, partial keys are sent only after the manifest, and dropouts are survived.
 */
@NullMarked
package org.veilsum.protocol.functional;

import org.jspecify.annotations.NullMarked;
