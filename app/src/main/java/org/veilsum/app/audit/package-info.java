/** Each party's hash-chained, signed record of what it agreed to and what it released. */
@NullMarked
package org.veilsum.app.audit;

import org.jspecify.annotations.NullMarked;
