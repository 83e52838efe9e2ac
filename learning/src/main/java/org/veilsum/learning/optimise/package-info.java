/**
 * Training at one site, and the global steps that every party computes, bit for bit alike, from a mean update.
 */
@NullMarked
package org.veilsum.learning.optimise;

import org.jspecify.annotations.NullMarked;
