package org.veilsum.study;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import org.veilsum.crypto.Hash;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.Quorum;
import org.veilsum.study.external.ExternalSettings;
import org.veilsum.study.file.Rows;
import org.veilsum.study.file.Study;
import org.veilsum.study.file.StudyFile;
import org.veilsum.study.privacy.PrivateStudy;
import org.veilsum.study.train.Settings;
import org.veilsum.study.train.StateWriter;

/** All that the parties have alike before a study starts: its file, and the public data set if it names one. */
public record Plan(Study study, Optional<Rows> publicRows) {
    public Plan {
        if (study.publicData().isPresent() != publicRows.isPresent()) {
            throw new IllegalArgumentException("a plan has public rows exactly when its study names some");
        }
    }

    /** Reads {@code public_data}, whose path is taken from the folder of the study file. */
    public static Plan load(Study study, Path studyFile) {
        try {
            return new Plan(study, study.publicData().map(path -> Rows.load(study, studyFile.resolveSibling(path))));
        } catch (InvalidPathException e) {
            throw new BadInput("public_data is not a path: " + e.getReason(), e);
        }
    }

    /** What every party's terms hold, so that parties with another study or other public rows cannot work together. */
    public byte[] digest() {
        Hash hash = Hash.of("study").add(StudyFile.canonical(study));
        publicRows.ifPresent(rows -> {
            hash.add(new StateWriter()
                    .doubles(rows.labels())
                    .doubles(rows.times())
                    .done());
            for (int column = 0; column < study.features().size(); column++) {
                hash.add(new StateWriter()
                        .doubles(rows.features().values(column))
                        .done());
            }
        });
        return hash.done();
    }

    /** Refuses a study that cannot run with these sites. */
    public void check(Quorum quorum) {
        if (study.isExternal()) {
            new ExternalSettings(study).check();
            return;
        }
        if (study.privacy().isPresent()) {
            PrivateStudy.check(study);
        }
        if (study.task() == Study.Task.SURVIVAL && study.training().algorithm() != Study.Algorithm.NEWTON) {
            throw new BadInput("a survival study is a Cox model, which needs model.type linear and training.algorithm"
                    + " newton, with no privacy, training.share or accuracy weights");
        }
        new Settings(study.training()).check(quorum, study.minSites());
    }
}
