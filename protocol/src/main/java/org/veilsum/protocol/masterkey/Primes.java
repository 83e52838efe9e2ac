package org.veilsum.protocol.masterkey;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.crypto.residue.SafeModulus;

/** A server's safe primes. They are asked for once, since epochs recur and finding them takes seconds. */
public final class Primes {
    private final Supplier<SafeModulus> source;
    private @Nullable SafeModulus factors;

    public Primes(Supplier<SafeModulus> source) {
        this.source = source;
    }

    /** A new modulus at full strength, sought on every core. {@code progress} gets lines for people, from any thread. */
    public static SafeModulus search(Consumer<String> progress) {
        progress.accept("Searching for two " + Modulus.BITS / 2 + "-bit safe primes, which takes some seconds.");
        return SafeModulus.generate(
                Modulus.BITS,
                task -> Thread.ofPlatform().daemon().start(task),
                Runtime.getRuntime().availableProcessors(),
                (tested, found) ->
                        progress.accept("Tested " + tested + " candidates, and found " + found + " of 2 primes."));
    }

    public synchronized SafeModulus get() {
        if (factors == null) {
            factors = source.get();
        }
        return factors;
    }
}
