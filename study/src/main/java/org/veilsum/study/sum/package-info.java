/** Turns counts, doubles and tensors into the integers of a secure sum and back, with no range to set and no clipping. */
@NullMarked
package org.veilsum.study.sum;

import org.jspecify.annotations.NullMarked;
