package org.veilsum.study.privacy;

import java.util.ArrayList;
import java.util.List;
import org.veilsum.crypto.Hash;

/** Keeps the account of a {@link MemoryLedger}, but hands out seeded noise that does not depend on the values. */
final class RecordingLedger implements Ledger {
    /** What each release cost, in order. */
    final List<Double> paid = new ArrayList<>();

    int repeats;
    private final Ledger account = new MemoryLedger();
    private final List<String> releases = new ArrayList<>();
    private final String seed;

    RecordingLedger(String seed) {
        this.seed = seed;
    }

    double spent() {
        return paid.stream().mapToDouble(rho -> rho).sum();
    }

    @Override
    public void reserve(double rho) {
        account.reserve(rho);
    }

    @Override
    public synchronized byte[] charge(String release, String label, double rho) {
        account.charge(release, label, rho);
        if (releases.contains(release)) {
            repeats++;
        } else {
            releases.add(release);
            paid.add(rho);
        }
        return Hash.of("test noise").add(seed).add(releases.indexOf(release)).done();
    }
}
