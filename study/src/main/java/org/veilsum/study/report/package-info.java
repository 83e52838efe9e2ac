/** report.html: a finished study as one offline page, for a paper or an ethics form. */
@NullMarked
package org.veilsum.study.report;

import org.jspecify.annotations.NullMarked;
