package org.veilsum.study.report;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.veilsum.study.report.page.Block;
import org.veilsum.study.report.page.Page;
import org.veilsum.study.report.page.Page.Section;
import org.veilsum.study.results.Outcome;
import org.veilsum.study.results.Protection;

/** The report's sections, in order. It holds no date, so the same study gives the same bytes. */
public final class Report {
    private static final String POLICY =
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">";

    private Report() {}

    public static byte[] of(Outcome outcome, Protection protection, Setting setting) {
        var overview = new Overview(outcome, setting);
        var testing = new Testing(outcome);
        List<Section> sections = List.of(
                new Section("summary", "Summary", overview.blocks()),
                new Section("notes", "Notes", notes(outcome)),
                new Section("table-one", "Table 1. The training rows", TableOne.blocks(outcome)),
                new Section("survival", "Survival", Survival.blocks(outcome)),
                new Section("coefficients", "Coefficients", CoefficientTable.blocks(outcome)),
                new Section("test", "Performance on test rows", testing.blocks()),
                new Section("local", "Local: this site's own test rows", true, Testing.local(setting.local())),
                new Section("training", "Training", Training.blocks(outcome)),
                new Section("sites", "Who took part when", Attendance.blocks(outcome, setting.sites())),
                new Section("privacy", "Privacy spent", PrivacySpent.blocks(outcome)),
                new Section("methods", "Methods", new Methods(outcome, protection).blocks()),
                new Section("disclosure", "What each party could learn", disclosure(protection, setting)));
        var page = new Page(
                "Veilsum study report",
                outcome.design().study().name(),
                overview.subtitle(),
                warnings(protection, setting),
                sections);
        return page.html(POLICY + "\n<style>\n" + Page.STYLE + "</style>").getBytes(StandardCharsets.UTF_8);
    }

    private static List<String> warnings(Protection protection, Setting setting) {
        List<String> warnings = new ArrayList<>(protection.caveat().stream().toList());
        if (setting.rehearsal()) {
            warnings.add("A rehearsal: every party ran on one machine, which held all the sites' data.");
        }
        if (!setting.local().isEmpty()) {
            warnings.add("This file has a local section, with one site's own scores. Printing leaves it out.");
        }
        return warnings;
    }

    private static List<Block> notes(Outcome outcome) {
        return outcome.notes().isEmpty() ? List.of() : List.of(new Block.Points(outcome.notes()));
    }

    private static List<Block> disclosure(Protection protection, Setting setting) {
        List<Block> blocks = new ArrayList<>();
        protection.caveat().ifPresent(caveat -> blocks.add(new Block.Paragraph(caveat)));
        if (setting.rehearsal()) {
            blocks.add(new Block.Paragraph("In this rehearsal one machine held everything. What follows is for the same"
                    + " study with each party on a machine of its own."));
        }
        setting.disclosure().forEach((heading, points) -> {
            blocks.add(new Block.Subheading(heading));
            blocks.add(new Block.Points(points));
        });
        return blocks;
    }
}
