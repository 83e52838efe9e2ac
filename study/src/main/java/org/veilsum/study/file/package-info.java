/** The study file: its keys and defaults, its canonical form, drafting one, and loading the rows that it describes. */
@NullMarked
package org.veilsum.study.file;

import org.jspecify.annotations.NullMarked;
