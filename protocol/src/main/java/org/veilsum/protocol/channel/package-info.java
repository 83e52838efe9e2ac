/**
 * Messages between parties. The coordinator is the {@link org.veilsum.protocol.channel.Hub} and every other party a
 * {@link org.veilsum.protocol.channel.Spoke}; only the {@link org.veilsum.protocol.channel.Link} beneath them differs
 * between one process, a network and the fault simulator, and every link carries encoded bytes.
 *
 * <p>The conversation is a series of exchanges, each opened by a roll call. A message belongs to one exchange and is
 * dropped in any other, and a party that loses its connection is out until the next. So no link resends anything.
 */
@NullMarked
package org.veilsum.protocol.channel;

import org.jspecify.annotations.NullMarked;
