/**
 * Who takes part. Each party makes its own keys and sends the lead a request; the lead certifies the requests in one
 * roster, which goes to everyone; each party pins that roster by its fingerprint. No private key ever travels.
 */
@NullMarked
package org.veilsum.app.enrol;

import org.jspecify.annotations.NullMarked;
