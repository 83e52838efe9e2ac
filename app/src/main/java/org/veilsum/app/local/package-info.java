/** Runs of all parties in one process: what {@code simulate}, {@code average} and {@code bench} share. */
@NullMarked
package org.veilsum.app.local;

import org.jspecify.annotations.NullMarked;
