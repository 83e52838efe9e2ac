package org.veilsum.study.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsum.learning.table.Findings;

class RowsTest {
    private static final Study SURVIVAL = StudyFile.parse("""
            task: survival
            label: died
            time: days
            columns: {age: number, died: [no, yes]}
            split: {group: patient}
            """, "study", List.of());

    @TempDir
    Path folder;

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("site.csv"), text);
    }

    @Test
    void rowsWithNoOutcomeAreLeftOutAndCounted() throws IOException {
        Rows rows = Rows.load(SURVIVAL, write("""
                patient,age,days,died
                P1,50,10,yes
                P2,51,,no
                ,52,30,no
                P3,53,40,
                p1,,50,no
                ,55,60,yes
                """));
        assertThat(rows.leftOut()).isEqualTo(2);
        assertThat(rows.features().values(0)).containsExactly(50, 52, Double.NaN, 55);
        assertThat(rows.labels()).containsExactly(1, 0, 0, 1);
        assertThat(rows.times()).containsExactly(10, 30, 50, 60);
        assertThat(rows.groups()).containsExactly(0, 2, 0, 5);
        assertThat(rows.features().line(2)).isEqualTo(6);
    }

    @Test
    void predictionNeedsNoOutcomeAndKeepsEveryRow() throws IOException {
        Path file = write("age,died\n50,\n?,maybe\n52,no\n");
        assertThat(Rows.loadFeatures(SURVIVAL, file, new Findings(file)).values(0))
                .containsExactly(50, Double.NaN, 52);
    }

    @Test
    void filesWithNothingToLearnFromAreNamed() {
        String header = "patient,age,days,died\n";
        assertThatThrownBy(() -> Rows.load(SURVIVAL, write(header)))
                .hasMessageContainingAll("site.csv", "no data rows");
        assertThatThrownBy(() -> Rows.load(SURVIVAL, write(header + "a,1,1,\n")))
                .hasMessageContaining("'died' and 'days'");
        assertThatThrownBy(() -> Rows.load(SURVIVAL, write(header + "a,1,-1,no\n")))
                .hasMessageContainingAll("line 2", "negative");
    }

    @Test
    @Tag("full")
    void mnistIsDraftedAndLoaded() {
        Path images = Path.of(System.getProperty("veilsum.data"), "mnist", "t10k-images-idx3-ubyte.gz");
        String draft = new Draft("digit", Optional.empty(), Optional.empty(), List.of(), List.of())
                .write(List.of(images), new ArrayList<>());
        Study study = StudyFile.parse(draft, "draft", List.of());
        assertThat(study.model().type()).isEqualTo(Study.ModelType.CNN);
        Rows rows = Rows.load(study, images);
        assertThat(rows.features().columns()).hasSize(784);
        assertThat(rows.labels()).hasSize(10_000).startsWith(7, 2, 1, 0, 4);
    }
}
