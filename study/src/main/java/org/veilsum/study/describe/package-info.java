/** Table 1 and survival curves, from two sums of counts in coarse bins. */
@NullMarked
package org.veilsum.study.describe;

import org.jspecify.annotations.NullMarked;
