/** The local channel between a site and its own training process, and external studies in one process. */
@NullMarked
package org.veilsum.app.external;

import org.jspecify.annotations.NullMarked;
