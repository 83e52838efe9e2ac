package org.veilsum.protocol.masterkey;

import java.util.SortedSet;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Hub;
import org.veilsum.protocol.channel.Reader;
import org.veilsum.protocol.channel.Spoke;
import org.veilsum.protocol.channel.Step;
import org.veilsum.protocol.channel.Writer;

/** The server's list of sites whose keys or uploads are invalid, which only it can tell. A list with a name ends the attempt. */
public final class Refusals {
    private static final Step<SortedSet<PartyId>> STEP = new Step<>("refused sites", Writer::sites, Reader::sites);

    private Refusals() {}

    public static void send(Spoke channel, SortedSet<PartyId> refused) throws Abort {
        channel.send(STEP, refused);
        if (!refused.isEmpty()) {
            // Any other reason would have the server decline, and be blamed in the sites' place.
            throw new Abort(Abort.Reason.INTERRUPTED, PartyId.names(refused) + " sent something invalid");
        }
    }

    /** {@code what} is what the server has just checked, such as "key". */
    public static void receive(Hub channel, PartyId server, String what) throws Abort {
        exclude(channel, channel.receive(STEP, server), "the " + server + " found its " + what + " invalid");
    }

    static void exclude(Hub channel, SortedSet<PartyId> sites, String why) throws Abort {
        sites.forEach(site -> channel.exclude(site, why));
        if (!sites.isEmpty()) {
            throw new Abort(Abort.Reason.MALFORMED, PartyId.names(sites) + ": " + why);
        }
    }
}
