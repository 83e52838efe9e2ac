package org.veilsum.learning.table;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds a cell among a column's categories: as spelt, or else whatever its spaces, letter case or way with numbers. */
public final class Categories {
    public static final int UNLISTED = -1;
    private static final int SHOWN = 12;

    /** Beyond this, two codes can be the same double. */
    private static final double EXACT = 1e15;

    private static final Pattern FULL_STOP = Pattern.compile("(?<=\\p{L})\\.$");

    private final List<String> listed;
    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, Integer> loose = new HashMap<>();

    public Categories(List<String> listed) {
        this.listed = listed;
        for (int i = 0; i < listed.size(); i++) {
            exact.put(listed.get(i), i);
            // Where two categories differ only in spelling, nothing but that spelling tells them apart.
            loose.merge(key(listed.get(i)), i, (_, _) -> UNLISTED);
        }
    }

    /** What spellings of one value share: {@code 1}, {@code 01} and {@code 1.0}; {@code Yes} and {@code yes}. */
    static String key(String text) {
        Numeral numeral = new Numeral();
        return numeral.read(text).isNumber() && Math.abs(numeral.value()) < EXACT
                ? Double.toString(numeral.value())
                : FULL_STOP.matcher(Spelling.fold(text)).replaceFirst("");
    }

    /** The category's index, or {@link #UNLISTED}. */
    public int indexOf(String text) {
        Integer index = exact.get(Spelling.tidy(text));
        if (index != null) {
            return index;
        }
        Numeral numeral = new Numeral();
        if (numeral.read(text).isAmbiguous()
                && loose.containsKey(Double.toString(Numeral.asThousands(numeral.value())))) {
            return UNLISTED;
        }
        return loose.getOrDefault(key(text), UNLISTED);
    }

    boolean areNumbers() {
        Numeral numeral = new Numeral();
        return listed.stream().allMatch(category -> numeral.read(category).isNumber());
    }

    /** What to tell the user about text that is not listed. */
    public String complaint(String text) {
        String shown = String.join(", ", listed.subList(0, Math.min(SHOWN, listed.size())));
        return Spelling.quote(text) + " is not one of the study's categories (" + shown
                + (listed.size() > SHOWN ? ", ...)." : ").") + (areNumbers() ? "" : Spelling.suggestion(text, listed))
                + Spelling.encodingAdvice(text);
    }
}
