/**
 * The secure sum: what a study asks of it, and on which terms.
 *
 * <p>A study is a {@link org.veilsum.protocol.Program} that calls {@link org.veilsum.protocol.SecureSum}. Below that:
 *
 * <ul>
 *   <li>{@code channel} carries encoded messages between the coordinator and every other party;
 *   <li>{@code round} holds the rules that all protocols share, and {@code round.Protocol}, which each implements;
 *   <li>{@code run} holds each party's main loop: roll call, new keys, catching up, and trying a sum again;
 *   <li>{@code masterkey} is what the two BCP protocols share, and {@code attestation} judges an enclave;
 *   <li>every other package is one protocol, with one file for each role. {@code plain} is the smallest.
 * </ul>
 */
@NullMarked
package org.veilsum.protocol;

import org.jspecify.annotations.NullMarked;
