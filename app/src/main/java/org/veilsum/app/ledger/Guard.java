package org.veilsum.app.ledger;

import java.time.Instant;
import java.util.Optional;
import org.veilsum.app.ledger.StudyRecord.Challenge;
import org.veilsum.app.ledger.StudyRecord.State;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.ledger.Archive;
import org.veilsum.protocol.ledger.Commitment;

/** Keeps an honest coordinator's bond: answers every challenge, and takes the bond back when it can. */
final class Guard {
    private final ChainLedger ledger;
    private final StudyRecord record;
    private final Archive archive;
    private final Listener listener;
    private volatile boolean relieved;

    Guard(ChainLedger ledger, Archive archive) {
        this.ledger = ledger;
        this.archive = archive;
        record = ledger.studyRecord();
        listener = record.node().listener();
    }

    /** Answers challenges until it is relieved, or the bond is gone. */
    void watch() {
        try {
            State last = persist(() -> {
                despiteFailure(this::answerAll);
                return Optional.of(record.state()).filter(state -> relieved || state.isFinal());
            });
            if (last == State.FORFEITED) {
                listener.log("The bond is forfeited.");
            }
        } catch (Abort _) {
            // Only the end of the run ends a wait.
        }
    }

    /** Ends the watch once the answer under way is sent. An interrupt could strand that, or close the audit log. */
    void relieve() {
        relieved = true;
    }

    /** Closes the study, stays for as long as the sites may challenge, and withdraws the bond and any deposits won. */
    void finish() throws Abort {
        State end = persist(this::tryToSettle);
        String taken = Wallet.ether(ledger.withdraw());
        Abort.check(end == State.SETTLED, "the bond is forfeited; 'veilsum ledger verify' shows the record");
        listener.log("The bond is returned: withdrew " + taken + " to " + ledger.account() + ".");
    }

    private Optional<State> tryToSettle() throws Abort {
        if (record.state() == State.OPEN) {
            despiteFailure(ledger::close);
        }
        if (record.state() == State.CLOSED) {
            long closesAt = record.closesAt();
            answerAll();
            if (record.node().time() < closesAt || !record.challenges().isEmpty()) {
                listener.say("Sites may challenge until " + Instant.ofEpochSecond(closesAt)
                        + ". Staying to answer them, and then to withdraw the bond.");
                return Optional.empty();
            }
            despiteFailure(ledger::settle);
        }
        return Optional.of(record.state()).filter(State::isFinal);
    }

    private void answerAll() throws Abort {
        for (var open : record.challenges().entrySet()) {
            despiteFailure(() -> answer(open.getKey(), open.getValue()));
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

    /** Looks until it finds, whatever the node replies meanwhile. */
    private State persist(Node.Look<State> look) throws Abort {
        return record.node().await(() -> unlessFailed(look));
    }

    /** One step that fails, say over a file that can still be restored, must not leave the others untaken. */
    private void despiteFailure(Step step) throws Abort {
        unlessFailed(() -> {
            step.take();
            return Optional.empty();
        });
    }

    private <T> Optional<T> unlessFailed(Node.Look<T> look) throws Abort {
        try {
            return look.now();
        } catch (Abort | RuntimeException e) {
            if (e instanceof Abort abort && abort.reason() == Abort.Reason.STOPPED) {
                throw abort;
            }
            listener.log("The bond is at risk, and this will be tried again: " + e.getMessage());
            return Optional.empty();
        }
    }
}
