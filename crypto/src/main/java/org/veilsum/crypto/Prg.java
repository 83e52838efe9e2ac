package org.veilsum.crypto;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The one source of random bytes: an AES-256-CTR key stream. An instance belongs to one thread. */
public final class Prg {
    public static final int SEED_BYTES = 32;

    private static final SecureRandom SYSTEM = new SecureRandom();
    private static final byte[] ZEROS = new byte[4096];

    private final Cipher stream;

    private Prg(byte[] seed) {
        try {
            stream = Cipher.getInstance("AES/CTR/NoPadding");
            stream.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(seed, "AES"), new IvParameterSpec(new byte[16]));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** An unpredictable stream, keyed by the operating system. */
    public static Prg fresh() {
        return new Prg(freshSeed());
    }

    /** Unpredictable bytes for a key, a salt or a nonce. */
    public static byte[] freshSeed() {
        byte[] seed = new byte[SEED_BYTES];
        SYSTEM.nextBytes(seed);
        return seed;
    }

    /** The stream that every holder of this seed, usually a {@link Hash}, derives. It is as secret as the seed. */
    public static Prg expand(byte[] seed) {
        if (seed.length != SEED_BYTES) {
            throw new IllegalArgumentException("a seed has " + SEED_BYTES + " bytes");
        }
        return new Prg(seed);
    }

    public void fill(byte[] out, int offset, int length) {
        try {
            for (int done = 0; done < length; done += ZEROS.length) {
                stream.update(ZEROS, 0, Math.min(ZEROS.length, length - done), out, offset + done);
            }
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public byte[] bytes(int length) {
        byte[] out = new byte[length];
        fill(out, 0, length);
        return out;
    }

    /** Uniform in [0, 2^bits). */
    public BigInteger bits(int bits) {
        int length = Math.ceilDiv(bits, 8);
        return new BigInteger(1, bytes(length)).shiftRight(8 * length - bits);
    }

    /** Uniform in [0, bound). */
    public BigInteger below(BigInteger bound) {
        if (bound.signum() <= 0) {
            throw new IllegalArgumentException("the bound must be positive");
        }
        while (true) {
            BigInteger candidate = bits(bound.bitLength());
            if (candidate.compareTo(bound) < 0) {
                return candidate;
            }
        }
    }
}
