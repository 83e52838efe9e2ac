/** Exact regression: the rounds of Newton's method, and the coefficients that they end with. */
@NullMarked
package org.veilsum.study.newton;

import org.jspecify.annotations.NullMarked;
