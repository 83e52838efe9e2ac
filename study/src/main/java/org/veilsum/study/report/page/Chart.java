package org.veilsum.study.report.page;

import java.util.List;
import java.util.StringJoiner;

/** Lines over two axes. The methods give the template the drawing's coordinates. */
public record Chart(String caption, boolean wide, Axis across, Axis up, List<Series> series) {
    private static final int HEIGHT = 270;
    private static final int TOP = 10;
    private static final int BOTTOM = HEIGHT - 42;
    private static final int DIGIT_WIDTH = 6;
    private static final int MOST_DOTS = 60;

    public record Point(double x, double y) {}

    /**
     * One line.
     *
     * @param name for the legend; empty to stay out of it
     * @param pen classes of the style sheet
     * @param band the outline of a shaded area around it, or nothing
     */
    public record Series(String name, String pen, List<Point> points, List<Point> band) {
        public static final Series DIAGONAL =
                new Series("", "guide", List.of(new Point(0, 0), new Point(1, 1)), List.of());

        public Series(List<Point> points) {
            this("", "pen0", points, List.of());
        }
    }

    record Tick(double place, String value) {}

    record Trace(String pen, String line, String area, List<Point> dots) {}

    int width() {
        return wide ? 720 : 350;
    }

    int height() {
        return HEIGHT;
    }

    int top() {
        return TOP;
    }

    int bottom() {
        return BOTTOM;
    }

    int left() {
        return 30 + DIGIT_WIDTH * longestLabel(up);
    }

    int right() {
        return width() - 4 - DIGIT_WIDTH * longestLabel(across) / 2;
    }

    int centre() {
        return (left() + right()) / 2;
    }

    int middle() {
        return (TOP + BOTTOM) / 2;
    }

    private static int longestLabel(Axis axis) {
        return axis.ticks().stream()
                .mapToInt(tick -> Numbers.brief(tick).length())
                .reduce(1, Math::max);
    }

    List<Tick> columns() {
        return ticks(across, left(), right());
    }

    List<Tick> levels() {
        return ticks(up, BOTTOM, TOP);
    }

    private static List<Tick> ticks(Axis axis, int from, int to) {
        return axis.ticks().stream()
                .map(tick -> new Tick(place(axis, tick, from, to), Numbers.brief(tick)))
                .toList();
    }

    List<Trace> traces() {
        return series.stream().map(this::trace).toList();
    }

    private Trace trace(Series one) {
        List<Point> line = placed(one.points());
        boolean dotted = line.size() <= MOST_DOTS && !one.pen().equals(Series.DIAGONAL.pen());
        return new Trace(one.pen(), path(line), path(placed(one.band())), dotted ? line : List.of());
    }

    List<Series> legend() {
        return series.stream().filter(one -> !one.name().isEmpty()).toList();
    }

    private List<Point> placed(List<Point> points) {
        int left = left();
        int right = right();
        return points.stream()
                .map(point -> new Point(place(across, point.x(), left, right), place(up, point.y(), BOTTOM, TOP)))
                .toList();
    }

    private static double place(Axis axis, double value, int from, int to) {
        return Math.round(10 * (from + (to - from) * axis.share(value))) / 10.0;
    }

    private static String path(List<Point> points) {
        var path = new StringJoiner(" ");
        points.forEach(point -> path.add(point.x() + "," + point.y()));
        return path.toString();
    }
}
