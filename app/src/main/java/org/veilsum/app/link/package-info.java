/**
 * The link between machines: one bidirectional gRPC stream from each spoke to the coordinator, under mutual TLS 1.3.
 *
 * <p>From the bottom up: {@code Tls} proves who is at the other end, a {@code Pipe} turns the call into two blocking byte
 * streams, {@code Wire} is what they carry, a {@code Connection} reads and writes it on two threads of its own, and
 * {@link org.veilsum.app.link.NetworkLink} hands the result to the party. {@link org.veilsum.app.link.CoordinatorLink}
 * accepts connections and {@link org.veilsum.app.link.SpokeLink} makes them.
 *
 * <p>The threads are platform threads, because nothing pre-empts a party that computes on a virtual one.
 */
@NullMarked
package org.veilsum.app.link;

import org.jspecify.annotations.NullMarked;
