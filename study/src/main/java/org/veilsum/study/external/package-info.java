/**
 * Studies whose model is trained by the sites' own code, {@code model.type: external}. Each site has a {@link
 * org.veilsum.study.external.Trainer}, and {@link org.veilsum.study.external.ExternalProgram} turns what the trainers
 * return into secure sums.
 */
@NullMarked
package org.veilsum.study.external;

import org.jspecify.annotations.NullMarked;
