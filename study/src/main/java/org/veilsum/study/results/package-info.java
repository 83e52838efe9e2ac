/** What a study produces, and the files in which it is kept. */
@NullMarked
package org.veilsum.study.results;

import org.jspecify.annotations.NullMarked;
