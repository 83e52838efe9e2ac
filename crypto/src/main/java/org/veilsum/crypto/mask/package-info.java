/** The mask of hybrid mode, which leaves a protocol only a short key to sum, whatever the size of the model. */
@NullMarked
package org.veilsum.crypto.mask;

import org.jspecify.annotations.NullMarked;
