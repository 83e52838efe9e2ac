/**
 * Models as one flat array of named tensors, with their losses and gradients.
 *
 * <p>Every result is the same on every CPU: each vector lane adds its own terms in a fixed order, no product is fused
 * with a sum, and transcendental functions come from {@link java.lang.StrictMath}.
 */
@NullMarked
package org.veilsum.learning.model;

import org.jspecify.annotations.NullMarked;
