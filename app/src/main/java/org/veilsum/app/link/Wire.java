package org.veilsum.app.link;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Packet;

/**
 * What a pipe carries: records that each begin with their kind. The spoke says hello, the coordinator answers with its
 * own, and the spoke's first heartbeat accepts it. No record names its sender.
 *
 * <pre>
 * hello      version:int32 length:uint16 greeting
 * heartbeat
 * packet     exchange:int64 length:uint16 step count:int32 count*length:int32 frames
 * goodbye    length:uint16 reason
 * </pre>
 */
final class Wire {
    static final int VERSION = 1;
    static final int MAX_GREETING = 1024;

    static final int HELLO = 1;
    static final int HEARTBEAT = 2;
    static final int PACKET = 3;
    static final int GOODBYE = 4;

    private static final int MAX_STEP = 256;
    private static final int MAX_REASON = 4 * Reasons.MAX_LENGTH;

    /** A packet but for the content of its frames, which follows. */
    record Head(long exchange, String step, int[] lengths, long bytes) {}

    private Wire() {}

    static void writeHello(Pipe pipe, byte[] greeting) throws IOException {
        pipe.out.write(HELLO);
        pipe.out.writeInt(VERSION);
        writeField(pipe, greeting);
        pipe.out.flush();
    }

    static byte[] readHello(Pipe pipe) throws IOException {
        require(pipe.in.read() == HELLO, "the connection did not begin with a greeting");
        int version = pipe.in.readInt();
        if (version != VERSION) {
            throw new Refusal("one end speaks version " + version + " of the wire format and the other version "
                    + VERSION + "; install the same release of Veilsum at both");
        }
        return readField(pipe, MAX_GREETING, "a greeting");
    }

    static void writeHeartbeat(Pipe pipe) throws IOException {
        pipe.out.write(HEARTBEAT);
        pipe.out.flush();
    }

    /** The other end answers by ending the call, which shows that it has read all that came before. */
    static void writeGoodbye(Pipe pipe, String why) throws IOException {
        pipe.out.write(GOODBYE);
        writeField(pipe, Reasons.printable(why).getBytes(StandardCharsets.UTF_8));
        pipe.out.flush();
    }

    static void writePacket(Pipe pipe, Packet packet) throws IOException {
        Frames frames = packet.frames();
        pipe.out.write(PACKET);
        pipe.out.writeLong(packet.exchange());
        writeField(pipe, packet.step().getBytes(StandardCharsets.UTF_8));
        pipe.out.writeInt(frames.count());
        for (int i = 0; i < frames.count(); i++) {
            pipe.out.writeInt(frames.length(i));
        }
        for (int i = 0; i < frames.count(); i++) {
            pipe.out.write(frames.get(i));
        }
    }

    /** Reads the kind of the next record, which is a heartbeat or a packet. A goodbye is thrown with its reason. */
    static int readKind(Pipe pipe) throws IOException {
        int kind = pipe.in.read();
        pipe.count();
        if (kind == GOODBYE) {
            throw new IOException(readText(pipe, MAX_REASON, "a reason"));
        }
        require(kind == HEARTBEAT || kind == PACKET, "a message is of no known kind");
        return kind;
    }

    static Head readHead(Pipe pipe) throws IOException {
        long exchange = pipe.in.readLong();
        String step = readText(pipe, MAX_STEP, "a step's name");
        int[] lengths = new int[atMost(Limits.FRAMES, pipe.in.readInt(), "a message", "frames")];
        long bytes = 0;
        for (int i = 0; i < lengths.length; i++) {
            lengths[i] = atMost(Frames.MAX_BYTES, pipe.in.readInt(), "a frame", "bytes");
            bytes += lengths[i];
        }
        require(bytes <= Limits.MESSAGE_BYTES, "a message is longer than " + (Limits.MESSAGE_BYTES >> 30) + " GiB");
        return new Head(exchange, step, lengths, bytes);
    }

    private static void writeField(Pipe pipe, byte[] field) throws IOException {
        pipe.out.writeShort(field.length);
        pipe.out.write(field);
    }

    private static byte[] readField(Pipe pipe, int limit, String what) throws IOException {
        byte[] field = new byte[atMost(limit, pipe.in.readUnsignedShort(), what, "bytes")];
        pipe.in.readFully(field);
        return field;
    }

    private static String readText(Pipe pipe, int limit, String what) throws IOException {
        return Reasons.printable(new String(readField(pipe, limit, what), StandardCharsets.UTF_8));
    }

    private static int atMost(int limit, int value, String what, String units) throws Refusal {
        if (value < 0 || value > limit) {
            throw new Refusal(
                    what + " has " + Integer.toUnsignedString(value) + " " + units + ", and the limit is " + limit);
        }
        return value;
    }

    private static void require(boolean condition, String otherwise) throws Refusal {
        if (!condition) {
            throw new Refusal(otherwise);
        }
    }
}
