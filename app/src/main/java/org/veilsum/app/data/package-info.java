/** The commands that look at a site's own data and send nothing: {@code init} and {@code check}. */
@NullMarked
package org.veilsum.app.data;

import org.jspecify.annotations.NullMarked;
