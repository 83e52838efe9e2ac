package org.veilsum.app.link;

import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * What either end of a link needs.
 *
 * @param greeting shown to the other end's gate
 * @param spool a directory for long messages, which is made if it is missing
 * @param notices called on the link's threads
 */
public record Settings(
        Credentials credentials, byte[] greeting, Gate gate, Path spool, Consumer<Notice> notices, Limits limits) {
    public Settings {
        if (greeting.length > Wire.MAX_GREETING) {
            throw new IllegalArgumentException("a greeting has at most " + Wire.MAX_GREETING + " bytes");
        }
    }
}
