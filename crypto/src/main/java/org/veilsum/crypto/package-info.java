/** Standard primitives, and one sub-package for each scheme. Nothing here does I/O or starts a thread. */
@NullMarked
package org.veilsum.crypto;

import org.jspecify.annotations.NullMarked;
