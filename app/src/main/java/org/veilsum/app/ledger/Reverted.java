package org.veilsum.app.ledger;

/** The contract refused a transaction. */
final class Reverted extends Exception {
    private static final long serialVersionUID = 1;

    Reverted(String reason) {
        super("the ledger refused: " + reason.replaceFirst("^execution reverted:? *", ""));
    }
}
