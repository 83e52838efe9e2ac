package org.veilsum.study.file;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.image.ImageShape;
import org.veilsum.learning.table.Spelling;

/** The YAML of a draft, line by line and with comments, which a YAML library would not write. */
final class DraftText {
    /** What any YAML reader gives back as written: plain words that are not keywords, and plain numbers. */
    private static final Pattern PLAIN =
            Pattern.compile("(?!(?i:y|n|yes|no|on|off|true|false|null)$)[\\p{L}_][\\p{L}\\p{N}_. -]*|0|-?[1-9]\\d*");

    private final StringBuilder yaml = new StringBuilder();
    private final List<String> warnings;

    DraftText(List<String> warnings) {
        this.warnings = warnings;
    }

    void start(Study.Task task, String label, Optional<String> time) {
        line("task: " + Study.word(task), "");
        line("label: " + scalar(label), "");
        time.ifPresent(name -> line("time: " + scalar(name), ""));
        line("columns:", "what is not listed is not read; a column's first category is its reference");
    }

    void number(String name, String comment) {
        line("  " + scalar(name) + ": number", comment);
    }

    void doubtfulNumber(String name, String doubt) {
        number(name, doubt);
        warnings.add(Spelling.quote(name) + " has " + doubt + ".");
    }

    void categories(String name, List<String> categories, String comment) {
        line("  " + scalar(name) + ": " + list(categories), comment);
    }

    void leaveOut(String name, String reason) {
        String remark =
                Spelling.tidy(Spelling.quote(name) + " is left out: " + reason).replace('\uFFFD', '?');
        line("  # " + remark, "");
        warnings.add(remark + ".");
    }

    void images(ImageShape shape) {
        line(
                "image: {width: " + shape.width() + ", height: " + shape.height() + ", channels: " + shape.channels()
                        + "}",
                "");
        line("model: {type: cnn}", "");
    }

    static String list(List<String> values) {
        return values.stream().map(DraftText::scalar).collect(Collectors.joining(", ", "[", "]"));
    }

    private void line(String content, String comment) {
        yaml.append(content).append(comment.isEmpty() ? "" : "  # " + comment).append('\n');
    }

    private static String scalar(String text) {
        String advice = Spelling.encodingAdvice(text);
        if (!advice.isEmpty()) {
            throw new BadInput(Spelling.quote(text) + " cannot go into a study." + advice);
        }
        return PLAIN.matcher(text).matches() ? text : "'" + Spelling.tidy(text).replace("'", "''") + "'";
    }

    @Override
    public String toString() {
        return yaml.toString();
    }
}
