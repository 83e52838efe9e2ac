/** The baseline: the same integers, summed by the coordinator with no protection at all. Networked roles refuse it. */
@NullMarked
package org.veilsum.protocol.plain;

import org.jspecify.annotations.NullMarked;
