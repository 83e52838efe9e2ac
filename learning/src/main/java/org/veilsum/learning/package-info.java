/** Tables, models, optimisers and metrics. Nothing here knows of cryptography or the network. */
@NullMarked
package org.veilsum.learning;

import org.jspecify.annotations.NullMarked;
