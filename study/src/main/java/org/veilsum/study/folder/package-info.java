/** The folder that a study's results are written to, and read back from for prediction. */
@NullMarked
package org.veilsum.study.folder;

import org.jspecify.annotations.NullMarked;
