package org.veilsum.protocol.round;

import java.util.SortedSet;
import org.veilsum.crypto.Malformed;
import org.veilsum.protocol.Cohort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.channel.Reader;
import org.veilsum.protocol.channel.Writer;

/** One sum of a run: what is asked, and after which history. */
public record Task(Position position, Request request) {
    public static void write(Writer out, Task task) {
        Position.write(out, task.position);
        writeRequest(out, task.request);
    }

    public static Task read(Reader in) throws Malformed {
        return new Task(Position.read(in), readRequest(in));
    }

    public static void writeRequest(Writer out, Request request) {
        out.text(request.label()).integer(request.round()).integer(request.length());
        out.sites(request.cohort().sites()).text(request.cohort().ifAbsent().name());
    }

    public static Request readRequest(Reader in) throws Malformed {
        String label = in.text(Request.MAX_LABEL_LENGTH);
        int round = in.integer(0, Integer.MAX_VALUE);
        int length = in.integer(1, Request.MAX_LENGTH);
        SortedSet<PartyId> sites = in.sites();
        try {
            return new Request(label, round, length, new Cohort(sites, Cohort.IfAbsent.valueOf(in.text(20))));
        } catch (IllegalArgumentException e) {
            throw new Malformed("a cohort has an unknown rule");
        }
    }

    /** The same for equal tasks, and for no others. */
    public byte[] encode() {
        Writer out = new Writer();
        write(out, this);
        return out.done().get(0);
    }
}
