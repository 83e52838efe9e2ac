/** Veilsum as a library. Begin at {@link org.veilsum.api.Veilsum}. */
@NullMarked
package org.veilsum.api;

import org.jspecify.annotations.NullMarked;
