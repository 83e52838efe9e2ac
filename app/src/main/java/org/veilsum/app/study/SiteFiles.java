package org.veilsum.app.study;

import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.table.Spelling;
import org.veilsum.study.SiteData;
import org.veilsum.study.file.Study;

/** One {@code --site NAME=TRAIN[,TEST]}. */
record SiteFiles(String name, Path train, Optional<Path> test) {
    static SiteFiles parse(String option) {
        String[] parts = option.split("=", 2);
        if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
            throw new BadInput("--site " + Spelling.quote(option) + ": write NAME=TRAIN or NAME=TRAIN,TEST");
        }
        String name = parts[0].strip();
        String files = parts[1];
        if (Files.exists(Path.of(files)) || !files.contains(",")) {
            return new SiteFiles(name, Path.of(files), Optional.empty());
        }
        // A path may itself hold commas, so the one that separates is the first that ends an existing path.
        int comma = files.indexOf(',');
        while (!Files.exists(Path.of(files.substring(0, comma))) && files.indexOf(',', comma + 1) > 0) {
            comma = files.indexOf(',', comma + 1);
        }
        if (comma == 0 || files.substring(comma + 1).isBlank()) {
            throw new BadInput("--site " + Spelling.quote(option) + " lacks a file on one side of its comma");
        }
        return new SiteFiles(
                name, Path.of(files.substring(0, comma)), Optional.of(Path.of(files.substring(comma + 1))));
    }

    /** Reads all sites' files side by side. Of several sites with a bad file, the first given is reported. */
    static Map<String, SiteData> load(Study study, List<SiteFiles> sites, Consumer<String> notes) {
        Map<String, SiteData> loaded = new LinkedHashMap<>();
        Map<String, Set<String>> sitesByNote = new ConcurrentSkipListMap<>();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<CompletableFuture<SiteData>> reads = sites.stream()
                    .map(site -> CompletableFuture.supplyAsync(
                            () -> site.load(
                                    study,
                                    note -> sitesByNote
                                            .computeIfAbsent(note, _ -> new ConcurrentSkipListSet<>())
                                            .add(site.name)),
                            threads))
                    .toList();
            for (int i = 0; i < sites.size(); i++) {
                loaded.put(sites.get(i).name, reads.get(i).join());
            }
        } catch (CompletionException e) {
            throw e.getCause() instanceof BadInput || e.getCause() instanceof UncheckedIOException
                    ? (RuntimeException) e.getCause()
                    : e;
        }
        sitesByNote.forEach((note, names) -> notes.accept(String.join(", ", names) + ": " + note));
        return loaded;
    }

    private SiteData load(Study study, Consumer<String> notes) {
        try {
            return SiteData.load(study, train, test, notes);
        } catch (BadInput e) {
            throw new BadInput("site " + name + ": " + e.getMessage(), e);
        }
    }
}
