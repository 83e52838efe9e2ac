package org.veilsum.study.report.page;

import java.util.List;

/**
 * A table's cell: text, or a drawing as wide as its column. Drawn row by row, a plot of any length breaks across printed
 * sheets and stays level with names that wrap.
 *
 * @param style classes of the style sheet
 * @param span how many columns it takes
 */
public record Cell(String text, String style, int span, List<Mark> marks) {
    /** Part of a drawing, placed by shares of the cell's width. */
    public sealed interface Mark {}

    /** A horizontal line. */
    public record Stretch(String from, String to, String pen) implements Mark {
        public Stretch(double from, double to, String pen) {
            this(place(from), place(to), pen);
        }
    }

    /** A vertical line through the cell. */
    public record Rule(String rule, String pen) implements Mark {
        public Rule(double at, String pen) {
            this(place(at), pen);
        }
    }

    public record Dot(String dot, String pen) implements Mark {
        public Dot(double at, String pen) {
            this(place(at), pen);
        }
    }

    public record Label(String at, String words) implements Mark {
        public Label(double at, String words) {
            this(place(at), words);
        }
    }

    private static String place(double share) {
        return Math.round(1000 * Math.clamp(share, 0, 1)) / 10.0 + "%";
    }

    public static Cell text(String text) {
        return new Cell(text, "", 1, List.of());
    }

    public static Cell number(String text) {
        return text(text).styled("number");
    }

    public static Cell drawing(List<Mark> marks) {
        return new Cell("", "drawing", 1, marks);
    }

    public Cell styled(String more) {
        return new Cell(text, (style + " " + more).strip(), span, marks);
    }

    public Cell spanning(int columns) {
        return new Cell(text, style, columns, marks);
    }

    public boolean drawn() {
        return !marks.isEmpty();
    }

    public boolean spans() {
        return span > 1;
    }
}
