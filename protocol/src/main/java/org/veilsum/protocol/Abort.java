package org.veilsum.protocol;

import java.util.Objects;
import org.veilsum.crypto.Malformed;

/** Why a step, a sum or a whole run could not finish. The message is for people, and holds no secret. */
public final class Abort extends Exception {
    private static final long serialVersionUID = 1;

    /** The kinds of failure. A site tries again after the first three and stops after the others. */
    public enum Reason {
        /** The coordinator abandoned the attempt, or the connection to it dropped. */
        INTERRUPTED,
        /** Too few parties answered. */
        TOO_FEW,
        /** A message could not be decoded or opened. */
        MALFORMED,
        /** A signature, proof or rule did not hold: someone deviated from the protocol. */
        FAILED_CHECK,
        /** This party's own policy or records forbid what was asked. */
        REFUSED,
        /** The run was ended, here or by the coordinator. */
        STOPPED
    }

    private final Reason reason;

    public Abort(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public static Abort malformed(String step, Malformed cause) {
        return new Abort(Reason.MALFORMED, step + ": " + cause.getMessage());
    }

    /** Ends the run with {@link Reason#FAILED_CHECK} unless the condition holds. */
    public static void check(boolean condition, String otherwise) throws Abort {
        if (!condition) {
            throw new Abort(Reason.FAILED_CHECK, otherwise);
        }
    }

    public Reason reason() {
        return reason;
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }
}
