package org.veilsum.learning.table;

import java.util.Set;

/** The words that people and programs write for a missing value. A listed category always comes first. */
final class Missing {
    private static final Set<String> WORDS = Set.of(
            "",
            "?",
            "??",
            ".",
            "-",
            "--",
            "—",
            "na",
            "n/a",
            "n.a.",
            "n.a",
            "nan",
            "-nan",
            "<na>",
            "#n/a",
            "#na",
            "null",
            "(null)",
            "<null>",
            "#null!",
            "\\n",
            "missing",
            "unknown",
            "not available",
            "not recorded",
            "(blank)",
            "k.a.",
            "#nv");

    private Missing() {}

    /** Among words, "none" is an answer, as in "complications: none". Among numbers it is Python's missing value. */
    static boolean is(String text, boolean amongNumbers) {
        String word = Spelling.fold(text);
        return WORDS.contains(word) || (amongNumbers && word.equals("none"));
    }
}
