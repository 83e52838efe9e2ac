package org.veilsum.app.enrol;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Locale;
import org.veilsum.learning.BadInput;

/**
 * The first 160 bits of a hash, in eight groups of four characters that can be read out by phone. Whoever made the
 * hashed thing would need 2^80 tries to make two with one fingerprint, and anyone else 2^160 to match it.
 */
public record Fingerprint(String text) {
    /** Crockford's, which has no I, L, O or U. */
    private static final String ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

    private static final int CHARACTERS = 32;

    public static Fingerprint of(byte[] hash) {
        BigInteger bits = new BigInteger(1, Arrays.copyOf(hash, CHARACTERS * 5 / Byte.SIZE));
        StringBuilder text = new StringBuilder();
        for (int place = CHARACTERS - 1; place >= 0; place--) {
            text.append(ALPHABET.charAt(bits.shiftRight(5 * place).intValue() & 31));
        }
        return grouped(text.toString());
    }

    /** Reads one as it is taken down by ear: in either case, with any spacing, and with O for 0 and I or L for 1. */
    public static Fingerprint parse(String typed) {
        String plain = typed.toUpperCase(Locale.ROOT)
                .replaceAll("[\\s\\p{Z}\\p{Pd}]", "")
                .replace('O', '0')
                .replaceAll("[IL]", "1");
        if (!plain.matches("[" + ALPHABET + "]{" + CHARACTERS + "}")) {
            throw new BadInput("'" + typed + "' is not eight groups of four letters and digits");
        }
        return grouped(plain);
    }

    private static Fingerprint grouped(String plain) {
        return new Fingerprint(plain.replaceAll("(.{4})(?!$)", "$1-"));
    }

    @Override
    public String toString() {
        return text;
    }
}
