package org.veilsum.learning.table;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** One row's cells, trimmed, in a buffer that the next row overwrites, so that reading a number allocates nothing. */
final class Row {
    private char[] chars = new char[256];
    private int[] ends = new int[17];
    private boolean[] typed = new boolean[17];
    private int size;
    private int filled;
    private int firstFilled;
    private int line;

    void reset(long startingLine) {
        line = (int) Math.min(startingLine, Integer.MAX_VALUE);
        size = 0;
        filled = 0;
    }

    void add(char[] source, int offset, int length) {
        int from = offset;
        int to = offset + length;
        while (from < to && Spelling.isSpace(source[from])) {
            from++;
        }
        while (from < to && Spelling.isSpace(source[to - 1])) {
            to--;
        }
        int end = ends[size] + to - from;
        if (end > chars.length) {
            chars = Arrays.copyOf(chars, 2 * end);
        }
        if (size + 2 > ends.length) {
            ends = Arrays.copyOf(ends, 2 * ends.length);
            typed = Arrays.copyOf(typed, ends.length);
        }
        System.arraycopy(source, from, chars, ends[size], to - from);
        if (from < to && filled++ == 0) {
            firstFilled = size;
        }
        ends[++size] = end;
    }

    /** Adds a spreadsheet's cell. One that is a {@code number} there has a decimal point and no thousands marks. */
    void add(String text, boolean number) {
        add(text.toCharArray(), 0, text.length());
        typed[size - 1] = number;
    }

    Row copy() {
        Row copy = new Row();
        copy.reset(line);
        for (int cell = 0; cell < size; cell++) {
            copy.add(text(cell), typed[cell]);
        }
        return copy;
    }

    int line() {
        return line;
    }

    /** How many cells were written, empty ones included. */
    int size() {
        return size;
    }

    /** How many cells are not empty. */
    int filled() {
        return filled;
    }

    int firstFilled() {
        return firstFilled;
    }

    /** How many characters the cells hold together. */
    int length() {
        return ends[size];
    }

    boolean isEmpty(int cell) {
        return cell >= size || ends[cell] == ends[cell + 1];
    }

    /** The first character of a cell that is not empty. */
    char initial(int cell) {
        return chars[ends[cell]];
    }

    String text(int cell) {
        return isEmpty(cell) ? "" : new String(chars, ends[cell], ends[cell + 1] - ends[cell]);
    }

    List<String> texts() {
        return IntStream.range(0, size).mapToObj(this::text).toList();
    }

    /** Reads a cell into {@code numeral}, and says how it was written. */
    Numeral.Form number(int cell, Numeral numeral) {
        if (isEmpty(cell)) {
            return Numeral.Form.NOT_A_NUMBER;
        }
        Numeral.Form form = numeral.read(chars, ends[cell], ends[cell + 1]);
        return typed[cell] && form.isNumber() ? Numeral.Form.PLAIN : form;
    }
}
