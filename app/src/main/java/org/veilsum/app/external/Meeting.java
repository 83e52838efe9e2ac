package org.veilsum.app.external;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.veilsum.learning.BadInput;

/** The folder in which a site and its trainer meet. Each end checks that no other user can be the other end. */
record Meeting(Path folder) {
    private static final String SOCKET = "agent.sock";

    /** The limit of macOS, which is the lower. */
    private static final int MAX_PATH_BYTES = 103;

    Meeting {
        if (folder.resolve(SOCKET).toString().getBytes(StandardCharsets.UTF_8).length > MAX_PATH_BYTES) {
            throw new BadInput(folder + " is too long a path for a socket. Give a shorter or a relative one.");
        }
    }

    Path socket() {
        return folder.resolve(SOCKET);
    }

    UnixDomainSocketAddress address() {
        return UnixDomainSocketAddress.of(socket());
    }

    void requirePrivate() throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new BadInput(folder + " is a file. An external study reads no file: give a folder, in which the site"
                    + " meets its trainer.");
        }
        if (Files.getPosixFilePermissions(folder).stream()
                .anyMatch(bit -> !bit.name().startsWith("OWNER"))) {
            throw new BadInput("other users have access to " + folder + ", where this site's updates would pass"
                    + " unencrypted. Name a folder that is not there yet, or run: chmod 700 " + folder);
        }
        // A new file tells who this process is, even where the user has no name, as in many containers.
        Path own = Files.createTempFile(folder, ".", null);
        try {
            if (!Files.getOwner(own).equals(Files.getOwner(folder))) {
                throw new BadInput(folder + " belongs to another user. Run the site and its trainer as the same user.");
            }
        } finally {
            Files.delete(own);
        }
    }
}
