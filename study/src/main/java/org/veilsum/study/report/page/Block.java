package org.veilsum.study.report.page;

import java.util.List;

/** One thing in a section. The template tells the kinds apart by their methods, so no two share a name. */
public sealed interface Block {
    record Paragraph(String paragraph) implements Block {}

    record Subheading(String subheading) implements Block {}

    /** Small print under a table or a chart. */
    record Footnote(String footnote) implements Block {}

    record Points(List<String> points) implements Block {
        public boolean listed() {
            return !points.isEmpty();
        }
    }

    /** Headline figures, side by side. */
    record Tiles(List<Tile> tiles) implements Block {
        public boolean tiled() {
            return !tiles.isEmpty();
        }
    }

    record Tile(String label, String value, String detail) {}

    /** Charts, two to a line unless they are wide. */
    record Charts(List<Chart> charts) implements Block {
        public boolean charted() {
            return !charts.isEmpty();
        }
    }

    /** A table, whose heads are repeated on each printed sheet. */
    record Table(List<Cell> heads, List<Row> rows) implements Block {
        public boolean tabled() {
            return !heads.isEmpty();
        }
    }

    record Row(List<Cell> cells) {
        public Row(Cell... cells) {
            this(List.of(cells));
        }
    }
}
