package org.veilsum.study.results;

import java.util.regex.Pattern;

/** Keeps users' words as text in a CSV file that a spreadsheet opens. */
public final class CsvText {
    private static final Pattern FORMULA = Pattern.compile("[=@\t\r].*|[+-].+", Pattern.DOTALL);
    private static final Pattern NUMBER = Pattern.compile("[+-]\\d+(\\.\\d+)?");

    private CsvText() {}

    /** Puts an apostrophe before what would be run as a formula. A class such as -1 stays as it is. */
    public static String inert(String text) {
        return FORMULA.matcher(text).matches() && !NUMBER.matcher(text).matches() ? "'" + text : text;
    }
}
