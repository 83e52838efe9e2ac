package org.veilsum.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the arrows of docs/architecture.md that Maven's module graph does not. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("org.veilsum");
    private static final List<String> PROTOCOLS = Stream.of(
                    "plain", "lattice", "twoserver", "enclave", "functional", "paillier")
            .map(name -> "org.veilsum.protocol." + name + "..")
            .toList();

    private static void forbid(String from, Stream<String> targets) {
        noClasses()
                .that()
                .resideInAPackage(from)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(targets.toArray(String[]::new))
                .allowEmptyShould(true)
                .check(PRODUCT);
    }

    @Test
    void protocolsDoNotKnowEachOther() {
        PROTOCOLS.forEach(own -> forbid(own, PROTOCOLS.stream().filter(other -> !other.equals(own))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"study..", "protocol", "protocol.channel", "protocol.round", "protocol.run"})
    void whatIsSharedKnowsNoOneProtocol(String shared) {
        forbid("org.veilsum." + shared, PROTOCOLS.stream());
    }

    @ParameterizedTest
    @ValueSource(strings = {"crypto", "protocol"})
    void cryptographyTouchesNoFile(String module) {
        forbid("org.veilsum." + module + "..", Stream.of("java.nio.file..", "java.nio.channels.."));
    }

    @ParameterizedTest
    @ValueSource(strings = {"crypto", "protocol", "learning", "study"})
    void onlyTheAppTouchesTheNetwork(String module) {
        forbid("org.veilsum." + module + "..", Stream.of("java.net..", "io.grpc..", "picocli.."));
    }

    @Test
    void cryptoStartsNoThreadAndSeedsNoWeakGenerator() {
        noClasses()
                .that()
                .resideInAPackage("org.veilsum.crypto..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.lang\\.Thread|java\\.util\\.(Splittable)?Random|java\\.util\\.concurrent\\.(Executors|ForkJoin.*|ThreadLocalRandom)")
                .check(PRODUCT);
    }
}
