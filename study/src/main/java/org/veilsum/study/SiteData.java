package org.veilsum.study;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.veilsum.learning.table.Findings;
import org.veilsum.study.file.Rows;
import org.veilsum.study.file.Study;

/** One site's rows. They never leave it. */
public record SiteData(Rows train, Rows test, int leftOut) {
    /**
     * With no test file, holds out the study's {@code split.test} of the training file.
     *
     * @param notes told of what the reader passed over, such as a row of totals
     */
    public static SiteData load(Study study, Path train, Optional<Path> test, Consumer<String> notes) {
        Rows rows = read(study, train, notes);
        if (test.isPresent()) {
            Rows held = read(study, test.get(), notes);
            return new SiteData(rows, held, rows.leftOut() + held.leftOut());
        }
        HoldOut split = HoldOut.of(study, rows);
        return new SiteData(
                split.test().length == 0 ? rows : rows.select(split.train()),
                rows.select(split.test()),
                rows.leftOut());
    }

    private static Rows read(Study study, Path file, Consumer<String> notes) {
        var findings = new Findings(file);
        Rows rows = Rows.inspect(study, file, findings);
        findings.throwIfAny();
        findings.notes().forEach(notes);
        return rows;
    }
}
