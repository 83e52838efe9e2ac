package org.veilsum.app.ledger;

import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Optional;
import org.veilsum.app.ledger.StudyRecord.Challenge;
import org.veilsum.app.ledger.StudyRecord.State;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.ledger.Archive;
import org.veilsum.protocol.ledger.Commitment;

/** Keeps an honest coordinator's bond: answers every challenge, and takes the bond back when it can. */
final class Guard {
    private final ChainLedger ledger;
    private final StudyRecord record;
    private final Archive archive;
    private final Listener listener;

    Guard(ChainLedger ledger, Archive archive) {
        this.ledger = ledger;
        this.archive = archive;
        record = ledger.studyRecord();
        listener = record.node().listener();
    }

    /** Answers challenges until the thread is interrupted, or the bond is gone. */
    void watch() {
        try {
            record.node().await(() -> {
                answerAll();
                return Optional.of(record.state()).filter(State.FORFEITED::equals);
            });
            listener.log("The bond is forfeited.");
        } catch (Abort _) {
            // Only the end of the run ends a wait.
        }
    }

    /** Closes the study, stays for as long as the sites may challenge, and withdraws the bond and any deposits won. */
    void finish() throws Abort {
        if (record.state() == State.OPEN) {
            ledger.close();
        }
        State end = record.node().await(this::tryToSettle);
        String taken = Wallet.ether(ledger.withdraw());
        Abort.check(end == State.SETTLED, "the bond is forfeited; 'veilsum ledger verify' shows the record");
        listener.log("The bond is returned: withdrew " + taken + " to " + ledger.account() + ".");
    }

    private Optional<State> tryToSettle() throws Abort {
        if (record.state() == State.CLOSED) {
            long closesAt = record.closesAt();
            answerAll();
            if (record.node().time() < closesAt || !record.challenges().isEmpty()) {
                listener.say("Sites may challenge until " + Instant.ofEpochSecond(closesAt)
                        + ". Staying to answer them, and then to withdraw the bond.");
                return Optional.empty();
            }
            despiteRefusal(ledger::settle);
        }
        return Optional.of(record.state()).filter(state -> state != State.CLOSED);
    }

    private void answerAll() throws Abort {
        for (var open : record.challenges().entrySet()) {
            despiteRefusal(() -> answer(open.getKey(), open.getValue()));
        }
    }

    private void answer(int site, Challenge challenge) throws Abort {
        Optional<Commitment> commitment = record.commitment(challenge.id());
        if (commitment.isPresent()) {
            ledger.answer(site, commitment.get().entry(), commitment.get().openings(challenge.chunk(), archive));
            listener.log("Answered the challenge of " + record.charter().sites().get(site) + " to chunk "
                    + challenge.chunk() + " of sum " + (commitment.get().position() + 1) + ".");
        }
    }

    private interface Step {
        void take() throws Abort;
    }

    /** One step that fails, say over a file that can still be restored, must not leave the others untaken. */
    private void despiteRefusal(Step step) throws Abort {
        try {
            step.take();
        } catch (Abort | BadInput | UncheckedIOException e) {
            if (e instanceof Abort abort && abort.reason() == Abort.Reason.STOPPED) {
                throw abort;
            }
            listener.log("The bond is at risk, and this will be tried again: " + e.getMessage());
        }
    }
}
