package org.veilsum.app.link;

import java.util.ArrayList;
import java.util.List;

/**
 * The messages that the party took in one exchange. Their room is given back when the exchange is over and all that was
 * sent in it has left, because a relayed message is read from the spool as it goes out.
 */
final class Lease {
    /** The release of a message that takes no room. No limit counts such messages, so they must not be listed. */
    static final Runnable NOTHING = () -> {};

    private final List<Runnable> releases = new ArrayList<>();
    private int holders = 1;

    synchronized void add(Runnable release) {
        if (!release.equals(NOTHING)) {
            releases.add(release);
        }
    }

    synchronized int size() {
        return releases.size();
    }

    synchronized Runnable share() {
        holders++;
        return this::release;
    }

    synchronized void release() {
        if (--holders == 0) {
            releases.forEach(Runnable::run);
            releases.clear();
        }
    }
}
