/** A site's rows, and how they are read from CSV, TSV and xlsx files as hospitals export them. */
@NullMarked
package org.veilsum.learning.table;

import org.jspecify.annotations.NullMarked;
