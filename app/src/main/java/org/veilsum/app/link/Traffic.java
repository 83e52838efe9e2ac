package org.veilsum.app.link;

/** The bytes exchanged with one peer over all its connections, before HTTP/2 and TLS add theirs. */
public record Traffic(boolean connected, long sent, long received) {}
