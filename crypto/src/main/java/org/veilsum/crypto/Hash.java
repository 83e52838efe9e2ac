package org.veilsum.crypto;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** SHA-256 over a purpose and length-prefixed fields, so that no two different inputs run together. */
public final class Hash {
    public static final int BYTES = 32;

    private final MessageDigest digest;

    private Hash() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Starts a hash whose values never collide with those of another purpose. */
    public static Hash of(String purpose) {
        return new Hash().add("veilsum " + purpose);
    }

    public Hash add(byte[] field) {
        add(field.length);
        digest.update(field);
        return this;
    }

    public Hash add(String field) {
        return add(field.getBytes(StandardCharsets.UTF_8));
    }

    public Hash add(long field) {
        digest.update(ByteBuffer.allocate(Long.BYTES).putLong(field).array());
        return this;
    }

    public Hash add(int[] field) {
        add(field.length);
        // Converted a piece at a time, so that the bytes never leave the cache.
        int piece = Math.min(field.length, 4096);
        ByteBuffer buffer = ByteBuffer.allocate(Integer.BYTES * piece).order(ByteOrder.LITTLE_ENDIAN);
        for (int from = 0; from < field.length; from += piece) {
            int count = Math.min(piece, field.length - from);
            buffer.asIntBuffer().put(field, from, count);
            digest.update(buffer.array(), 0, Integer.BYTES * count);
        }
        return this;
    }

    public byte[] done() {
        return digest.digest();
    }
}
