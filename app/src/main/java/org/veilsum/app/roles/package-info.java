/** The commands that run one party of a study on its own machine, and a site's consent to a study. */
@NullMarked
package org.veilsum.app.roles;

import org.jspecify.annotations.NullMarked;
