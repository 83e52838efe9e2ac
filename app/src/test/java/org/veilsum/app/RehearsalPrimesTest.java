package org.veilsum.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsum.crypto.residue.SafeModulus;

class RehearsalPrimesTest {
    private final List<String> said = new ArrayList<>();

    @Test
    void keepsPrimesPrivatelyAndReplacesDamagedOnes(@TempDir Path cache) throws IOException {
        Path file = cache.resolve("new/primes");
        BigInteger first = modulusIn(file);
        assertThat(modulusIn(file)).isEqualTo(first);
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));

        Files.writeString(file, "damaged");
        assertThat(modulusIn(file)).isNotEqualTo(first).isEqualTo(modulusIn(file));
        assertThat(said).isEmpty();
    }

    @Test
    void goesOnWhereNothingCanBeSaved(@TempDir Path cache) throws IOException {
        Path file = Files.createFile(cache.resolve("not a folder")).resolve("primes");
        assertThat(modulusIn(file).bitLength()).isEqualTo(256);
        assertThat(said).singleElement().asString().contains("Could not save");
    }

    private BigInteger modulusIn(Path file) {
        return RehearsalPrimes.keptIn(file, 256, said::add, () -> SafeModulus.generate(256))
                .modulus()
                .n();
    }
}
