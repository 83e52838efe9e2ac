/**
 * Each party's main loop, the same under every protocol and on every link.
 *
 * <p>The coordinator holds a roll call, in which each site says how far it has come and which sum its program wants
 * next, and then gives one order: make keys, catch up, step back, sum, call the sum off, or finish. Whatever fails, the
 * next roll call finds the way on, so a restart needs no code of its own. The coordinator needs nothing of the program
 * to do this; where it learns the sums it runs the program too, with no data.
 *
 * <p>A party's {@link org.veilsum.protocol.run.Journal} holds the program's last checkpoint, the sums since, and the set
 * of sites that it has promised the current sum to. If a result reached fewer sites than the threshold, those that have
 * it step back and the sum is redone over the same set, which reveals nothing new.
 */
@NullMarked
package org.veilsum.protocol.run;

import org.jspecify.annotations.NullMarked;
