/** The secure sum. */
@NullMarked
package org.veilsum.protocol;

import org.jspecify.annotations.NullMarked;
