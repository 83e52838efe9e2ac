package org.veilsum.study.file;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.veilsum.learning.table.Column;
import org.veilsum.learning.table.Spelling;

/** The {@code columns} of a study file, from which the label, time and group are taken to leave the predictors. */
final class Dictionary {
    static final int MAX_CATEGORIES = 1000;
    private static final int MAX_NAME = 160;

    private final List<Column> columns = new ArrayList<>();

    Dictionary(Node node) {
        if (!(node instanceof Node.Keys keys)) {
            throw node.mistake("columns takes one line for each column, such as 'age: number' or 'sex: [f, m]'.");
        }
        keys.entries().forEach((name, type) -> columns.add(column(name, type)));
    }

    private static Column column(String name, Node type) {
        String what = "column " + Spelling.quote(name);
        if (name.isEmpty() || name.length() > MAX_NAME) {
            throw type.mistake(what + " needs a name of 1 to " + MAX_NAME + " characters.");
        }
        if (type instanceof Node.Text text && Spelling.fold(text.text()).equals("number")) {
            return new Column.Numeric(name);
        }
        if (!(type instanceof Node.Items list)) {
            String hint = type instanceof Node.Text text ? Spelling.suggestion(text.text(), List.of("number")) : "";
            throw type.mistake(what + " must be 'number' or a list of categories such as [no, yes]." + hint);
        }
        if (list.items().isEmpty() || list.items().size() > MAX_CATEGORIES) {
            throw type.mistake(what + " needs 1 to " + MAX_CATEGORIES + " categories.");
        }
        Set<String> categories = new LinkedHashSet<>();
        for (Node item : list.items()) {
            String category = Section.text(item, "a category of " + what);
            if (category.isEmpty()) {
                throw item.mistake(what + " lists an empty category; an empty cell is a missing value.");
            }
            if (!categories.add(category)) {
                throw item.mistake(what + " lists " + Spelling.quote(category) + " twice.");
            }
        }
        return new Column.Categorical(name, List.copyOf(categories));
    }

    /** Removes and returns the column of this name, preferring the one that is spelt exactly so. */
    Optional<Column> take(String name) {
        String folded = Spelling.foldName(name);
        Optional<Column> found = columns.stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .or(() -> columns.stream()
                        .filter(column -> Spelling.foldName(column.name()).equals(folded))
                        .findFirst());
        found.ifPresent(columns::remove);
        return found;
    }

    /** The columns that nobody has taken. */
    List<Column> rest() {
        return List.copyOf(columns);
    }
}
