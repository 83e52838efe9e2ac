/** A study: the deterministic program that every site runs, whose only cross-site operation is a secure sum. */
@NullMarked
package org.veilsum.study;

import org.jspecify.annotations.NullMarked;
