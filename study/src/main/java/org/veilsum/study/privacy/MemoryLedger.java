package org.veilsum.study.privacy;

import java.util.HashMap;
import java.util.Map;
import org.veilsum.crypto.Prg;
import org.veilsum.learning.BadInput;

/** The ledger of a simulated site. It knows of one run, and is gone with the process. */
public final class MemoryLedger implements Ledger {
    private final Map<String, byte[]> seeds = new HashMap<>();
    private double reserved;
    private double spent;

    @Override
    public synchronized void reserve(double rho) {
        reserved = rho;
    }

    @Override
    public synchronized byte[] charge(String release, String label, double rho) {
        return seeds.computeIfAbsent(release, _ -> {
                    if (spent + rho > reserved) {
                        throw new BadInput("the privacy budget does not cover the " + label + ", so nothing was sent");
                    }
                    spent += rho;
                    return Prg.freshSeed();
                })
                .clone();
    }
}
