package org.veilsum.app.roles;

import java.io.IOException;
import java.nio.file.Path;
import org.veilsum.app.enrol.Fingerprint;
import org.veilsum.app.external.ConnectedTrainer;
import org.veilsum.app.external.ExternalTexts;
import org.veilsum.app.external.StoredMemo;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Program;
import org.veilsum.protocol.run.Journal;
import org.veilsum.study.external.Answers;
import org.veilsum.study.external.ExternalOutcome;
import org.veilsum.study.external.ExternalProgram;
import org.veilsum.study.external.ExternalSettings;
import org.veilsum.study.file.Study;

/** A site's part in an external study: its trainer, and the record of what that trainer answered. */
record ExternalSite(Session session, PartyId self, Policy policy, Journal journal, RunOptions options) {
    /** Runs a program among the other parties. */
    @FunctionalInterface
    interface Joining {
        ExternalOutcome join(Program<ExternalOutcome> program) throws IOException, Abort;
    }

    /** The site joins only once its trainer is there, so that the others do not wait on a site that cannot answer. */
    ExternalOutcome run(Path meeting, Joining joining) throws IOException, Abort {
        Study study = session.agreement().study();
        String hash = Fingerprint.of(session.agreement().terms().study()).text();
        StoredMemo memo = new StoredMemo(session.folder().resolve("updates-" + hash));
        try (ConnectedTrainer trainer = ConnectedTrainer.listen(meeting)) {
            options.giveUp().ifPresent(trainer::giveUpAfter);
            session.narrator().doing(ExternalTexts.waiting(self.name(), meeting));
            trainer.await(self.name(), new ExternalSettings(study));
            Answers answers = new Answers(trainer, memo, policy.minRows());
            ExternalOutcome outcome =
                    joining.join(ExternalProgram.atSite(study, self, answers, session.narrator()::tell));
            trainer.finish(outcome.model());
            if (journal.isFinished()) {
                memo.delete();
            }
            return outcome;
        }
    }
}
