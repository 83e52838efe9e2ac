package org.veilsum.app.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsum.app.Main;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class DataCommandsTest {
    private record Result(int status, String out, String err) {}

    @TempDir
    Path folder;

    private String study;

    private static Result run(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(new PrintWriter(out), new PrintWriter(err), args);
        return new Result(status, out.toString(), err.toString());
    }

    private String write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    @BeforeEach
    void draft() throws IOException {
        Result init =
                run("init", "--label", "y", "--categorical", "cp", write("a.csv", "id,age,cp,y\n7,50,1,M\n9,60,2,B\n"));
        assertThat(init.status()).isZero();
        assertThat(init.err()).contains("'id' is left out");
        study = write("study.yaml", init.out());
    }

    @Test
    void aGoodFileIsSummarised() throws IOException {
        Result check = run("check", study, write("b.csv", "Y,CP,Age\nM,1,?\nM,2,40\n,2,41\n"));
        assertThat(check.status()).isZero();
        assertThat(check.out())
                .contains("no problems. 2 rows", "1 row left out", "'B' in 0 rows, 'M' in 2 rows", "age 1");
    }

    @Test
    void jsonGivesTheVerdictAndTheProblems() throws IOException {
        Result check = run("check", "--json", study, write("b.csv", "age,cp,y\n50,1,M\n50,9,M\n"));
        JsonNode report = new JsonMapper().readTree(check.out());
        assertThat(check.status()).isEqualTo(2);
        assertThat(report.get("ok").asBoolean()).isFalse();
        assertThat(report.get("problems")).singleElement().asString().contains("line 3, column 'cp'");
    }

    @Test
    void aMisspeltProtocolIsFound() throws IOException {
        Result check = run("check", study, write("b.csv", "age,cp,y\n50,1,M\n"), "--set", "protocol.name=two-servers");
        assertThat(check.status()).isEqualTo(2);
        assertThat(check.err()).contains("no protocol 'two-servers'");
    }

    @Test
    void everyProblemIsListed() throws IOException {
        Result check = run("check", study, write("b.csv", "age,cp,y\n" + "5o,1,M\n50,9,M\n".repeat(20)));
        assertThat(check.status()).isEqualTo(2);
        assertThat(check.out().lines()).hasSize(40).last().asString().contains("line 41, column 'cp'", "'9'");
        assertThat(check.err()).contains("40 problems").doesNotContain("Exception");
    }
}
