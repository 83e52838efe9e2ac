/** Exact integer noise for differential privacy. */
@NullMarked
package org.veilsum.crypto.noise;

import org.jspecify.annotations.NullMarked;
