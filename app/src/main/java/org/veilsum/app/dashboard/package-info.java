/** A running party's status as a page that keeps itself up to date. */
@NullMarked
package org.veilsum.app.dashboard;

import org.jspecify.annotations.NullMarked;
