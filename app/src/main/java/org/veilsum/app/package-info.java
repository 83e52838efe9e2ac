/** The command line, and everything that touches the network or durable storage. */
@NullMarked
package org.veilsum.app;

import org.jspecify.annotations.NullMarked;
