/** The parts of SGX attestation that touch the outside: Gramine's device, a PCCS, and the collateral file. */
@NullMarked
package org.veilsum.app.sgx;

import org.jspecify.annotations.NullMarked;
