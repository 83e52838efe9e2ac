/** Training by gradients over the secure sum: the rounds, what a site does in one, and what is saved between them. */
@NullMarked
package org.veilsum.study.train;

import org.jspecify.annotations.NullMarked;
