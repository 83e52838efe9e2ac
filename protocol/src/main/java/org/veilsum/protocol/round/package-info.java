/**
 * The rules that all protocols share, and the interface that each implements.
 *
 * <p>Keys live for an <em>epoch</em>: in memory only, among the sites that were there when it began. A site that
 * restarts or joins starts a new one, so no key share, noise share or mask can outlive a process. A <em>turn</em> is one
 * attempt at one sum, and goes the same way in every protocol:
 *
 * <ol>
 *   <li>Each contributor uploads, and signs a statement of its upload. Every signature covers the terms, the epoch, the
 *       attempt, the request and the history of sums so far, so none can be replayed, and sites that were given
 *       different models cannot be summed together.
 *   <li>The coordinator lists the statements in a {@link org.veilsum.protocol.round.Manifest}. Each site checks it,
 *       records its set of contributors durably, and signs it. It never signs another set for that sum.
 *   <li>With the threshold's number of signatures on one manifest, and not before, the protocol opens the sum.
 * </ol>
 */
@NullMarked
package org.veilsum.protocol.round;

import org.jspecify.annotations.NullMarked;
