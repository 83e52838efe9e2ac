package org.veilsum.app.enrol;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.veilsum.app.store.Document;
import org.veilsum.app.store.DurableFile;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The keys that the lead has revoked or replaced. Their requests still lie about, and may never be signed again. */
record Retired(List<Applicant> parties) {
    private static final String FILE = "retired.json";
    private static final String KIND = "retired keys";

    static Retired in(Path folder) throws IOException {
        Path file = folder.resolve(FILE);
        if (!Files.exists(file)) {
            return new Retired(List.of());
        }
        return new Retired(Document.read(file, KIND).list("parties").stream()
                .map(Applicant::of)
                .toList());
    }

    boolean hasKeyOf(Applicant party) {
        return parties.stream().anyMatch(party::sharesKeyWith);
    }

    /** Adds the keys that a change takes off the roster. */
    static void note(Path folder, Roster before, Roster after) throws IOException {
        List<Applicant> gone = before.members().values().stream()
                .map(Roster.Member::party)
                .filter(party -> !after.lists(party))
                .toList();
        if (gone.isEmpty()) {
            return;
        }
        ObjectNode document = Document.create(KIND);
        ArrayNode list = document.putArray("parties");
        in(folder).parties.forEach(party -> party.writeTo(list.addObject()));
        gone.forEach(party -> party.writeTo(list.addObject()));
        DurableFile.replace(folder.resolve(FILE), Document.encode(document));
    }
}
