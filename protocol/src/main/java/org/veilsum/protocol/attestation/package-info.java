/**
 * Remote attestation of an Intel SGX enclave, with DCAP version 3 quotes.
 *
 * <ol>
 *   <li>The enclave hands 64 bytes to its {@link org.veilsum.protocol.attestation.Platform} and gets evidence: a quote
 *       and the collateral to judge it by. Anyone may relay it.
 *   <li>A site checks it with its own {@link org.veilsum.protocol.attestation.AttestationPolicy} and clock.
 *   <li>The site compares the verdict's report data with the value it expects. Only that ties the enclave to a study.
 * </ol>
 *
 * <p>Trust runs from Intel's root to a PCK (provisioning certification key) certificate, which names the processor and
 * its patch level; from there to the quoting enclave's report, which vouches for the attestation key; and from that key
 * to the enclave's report. The checks follow Intel's Quote Verification Library, but expired collateral is always
 * refused, and so are debug enclaves. Nothing here reads a file or the network.
 */
@NullMarked
package org.veilsum.protocol.attestation;

import org.jspecify.annotations.NullMarked;
