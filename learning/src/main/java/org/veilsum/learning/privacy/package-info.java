/** Privacy accounting, and estimates from totals that carry noise. */
@NullMarked
package org.veilsum.learning.privacy;

import org.jspecify.annotations.NullMarked;
