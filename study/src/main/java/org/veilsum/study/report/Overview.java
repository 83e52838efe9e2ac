package org.veilsum.study.report;

import static org.veilsum.study.report.page.Numbers.count;

import java.util.ArrayList;
import java.util.List;
import org.veilsum.learning.metrics.Scores.Score;
import org.veilsum.study.file.Study;
import org.veilsum.study.report.page.Block;
import org.veilsum.study.report.page.Block.Tile;
import org.veilsum.study.report.page.Numbers;
import org.veilsum.study.results.Outcome;

/** The study and its result, for a reader who is no statistician. */
record Overview(Outcome outcome, Setting setting) {
    String subtitle() {
        return Methods.capital(Methods.model(study())) + " of "
                + study().label().name() + ", under the " + study().protocol().name() + " protocol";
    }

    List<Block> blocks() {
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Paragraph(task() + " " + result()));
        blocks.add(new Block.Tiles(tiles()));
        if (!setting.source().isEmpty()) {
            blocks.add(new Block.Footnote(String.join(" ", setting.source())));
        }
        return blocks;
    }

    private String task() {
        String label = study().label().name();
        String aim = switch (study().task()) {
            case BINARY -> "whether " + label + " is " + study().classes().getLast();
            case MULTICLASS -> label + ", one of " + count(study().classes().size()) + " classes,";
            case REGRESSION -> label;
            case SURVIVAL ->
                "how soon " + label + " becomes " + study().classes().getLast();
        };
        String from = study().image().isPresent()
                ? "an image"
                : count(study().features().size(), "column");
        return count(Attendance.contributors(outcome), "site") + " trained one model on " + about(outcome)
                + count(outcome.trainingRows(), "row") + ", to predict " + aim + " from " + from + ".";
    }

    private String result() {
        if (outcome.test().rows() <= 0) {
            return "No rows were kept back for testing, so how well it predicts is not known.";
        }
        List<String> sentences = new ArrayList<>();
        sentences.add(
                "It was tested on " + about(outcome) + count(outcome.test().rows(), "row") + ".");
        for (Score score : outcome.test().all()) {
            Measure measure = Measure.of(score);
            sentences.add(
                    score.value().isPresent()
                            ? measure.meaning(score.value().getAsDouble())
                            : "Its " + measure.title() + " is undefined on those rows.");
        }
        return String.join(" ", sentences);
    }

    private List<Tile> tiles() {
        List<Tile> tiles = new ArrayList<>();
        tiles.add(new Tile(
                "Sites",
                count(Attendance.contributors(outcome)),
                count(outcome.fit().rounds().size(), "round")));
        tiles.add(new Tile(
                "Training rows",
                count(outcome.trainingRows()),
                outcome.privacy().isPresent()
                        ? "with noise"
                        : count(outcome.test().rows(), "test row")));
        for (Score score : outcome.test().all()) {
            String interval = score.interval().isPresent() ? "95% CI " + Measure.interval(score) : "on test rows";
            tiles.add(new Tile(Methods.capital(Measure.of(score).title()), Measure.value(score), interval));
        }
        outcome.privacy()
                .ifPresent(spending -> tiles.add(new Tile(
                        "Epsilon spent",
                        Numbers.roundedUp(spending.epsilon()),
                        "at delta " + Numbers.brief(spending.budget().delta()))));
        return tiles;
    }

    /** A private study's counts carry noise. */
    static String about(Outcome outcome) {
        return outcome.privacy().isPresent() ? "about " : "";
    }

    private Study study() {
        return outcome.design().study();
    }
}
