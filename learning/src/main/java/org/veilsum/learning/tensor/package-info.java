/** Named tensors and the safetensors format that holds them. */
@NullMarked
package org.veilsum.learning.tensor;

import org.jspecify.annotations.NullMarked;
