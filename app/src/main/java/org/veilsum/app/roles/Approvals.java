package org.veilsum.app.roles;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.veilsum.app.audit.AuditLog;
import org.veilsum.app.store.Document;
import org.veilsum.app.store.DurableFile;
import org.veilsum.app.store.Folder;
import org.veilsum.protocol.Abort;
import tools.jackson.databind.node.ObjectNode;

/** The studies that a site's operator has approved: one file each, named by the study's hash. */
final class Approvals {
    private static final String KIND = "approval";

    private Approvals() {}

    static void add(Folder folder, Agreement agreement, AuditLog audit) throws IOException {
        ObjectNode details = agreement.details();
        audit.add("study approved", details);
        DurableFile.replace(
                file(folder.path(), agreement),
                Document.encode(Document.create(KIND).setAll(details)));
    }

    static void require(Path folder, Agreement agreement) throws IOException, Abort {
        Path file = file(folder, agreement);
        if (!Files.exists(file)
                || !Document.read(file, KIND)
                        .text("hash")
                        .equals(agreement.hash().text())) {
            throw new Abort(
                    Abort.Reason.REFUSED,
                    "this site has not approved the study " + agreement.study().name() + " as it now stands. Any change"
                            + " to the study file, its public data or the roster needs a new approval: run 'veilsum approve'.");
        }
    }

    private static Path file(Path folder, Agreement agreement) {
        return folder.resolve("approved").resolve(agreement.hash() + ".json");
    }
}
