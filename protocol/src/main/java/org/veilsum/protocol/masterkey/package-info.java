/**
 * What {@code two-server} and {@code enclave} share: a server with a BCP master key, sites with keys of their own, and
 * vectors encrypted under those keys. It is not a protocol itself.
 */
@NullMarked
package org.veilsum.protocol.masterkey;

import org.jspecify.annotations.NullMarked;
