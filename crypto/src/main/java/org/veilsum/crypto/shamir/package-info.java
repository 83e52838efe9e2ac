/** Shamir's secret sharing of large integers, modulo a prime or modulo a number that only the dealer knows. */
@NullMarked
package org.veilsum.crypto.shamir;

import org.jspecify.annotations.NullMarked;
