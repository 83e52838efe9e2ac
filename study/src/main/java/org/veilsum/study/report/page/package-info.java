/** Pages of text, tables and charts, as HTML with inline SVG. One template writes them, and it escapes all text. */
@NullMarked
package org.veilsum.study.report.page;

import org.jspecify.annotations.NullMarked;
