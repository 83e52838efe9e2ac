package org.veilsum.learning;

/** A mistake in what the user gave. The message names the cause and, where it can, the fix; the command exits 2. */
public final class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadInput(String message) {
        super(message);
    }

    public BadInput(String message, Throwable cause) {
        super(message, cause);
    }
}
