/** The commands that run a whole study in one process, and that use its model. */
@NullMarked
package org.veilsum.app.study;

import org.jspecify.annotations.NullMarked;
