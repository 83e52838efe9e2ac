package org.veilsum.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsum.learning.BadInput;

/** The Java in the documents and the example project. Each snippet is a whole source file. */
class SnippetsTest {
    private static final Path ROOT = Path.of(System.getProperty("veilsum.root"));
    private static final Pattern SNIPPET = Pattern.compile("(?ms)^```java\n(.*?)^```");
    private static final Pattern PRINTS = Pattern.compile("// Prints (.*)");

    @TempDir
    Path dir;

    @Test
    void everySnippetCompilesAndPrintsWhatItSays() throws Exception {
        List<String> snippets = new ArrayList<>();
        for (String page : List.of("README.md", "docs/library.md")) {
            SNIPPET.matcher(Files.readString(ROOT.resolve(page)))
                    .results()
                    .forEach(found -> snippets.add(found.group(1)));
        }
        assertThat(snippets).anyMatch(PRINTS.asPredicate());
        for (int i = 0; i < snippets.size(); i++) {
            String name = "Snippet" + i;
            compile(Files.writeString(dir.resolve(name + ".java"), snippets.get(i)));
            var promise = PRINTS.matcher(snippets.get(i));
            if (promise.find()) {
                assertThat(printed(name, type -> {
                            Constructor<?> constructor = type.getDeclaredConstructor();
                            Method main = type.getDeclaredMethod("main");
                            constructor.setAccessible(true);
                            main.setAccessible(true);
                            main.invoke(constructor.newInstance());
                        }))
                        .isEqualTo(promise.group(1));
            }
        }
    }

    @Test
    void theExampleProjectFindsItsLine() throws Exception {
        compile(ROOT.resolve("examples/java/src/main/java/example/LineFit.java"));

        assertThat(printed(
                        "example.LineFit",
                        type -> type.getMethod("main", String[].class).invoke(null, (Object) new String[0])))
                .matches("slope 2.00, intercept 1.00");
    }

    @Test
    void aSumNeedsThreeFiniteVectorsOfOneLength() {
        double[] one = {1};
        assertThatThrownBy(() -> Veilsum.sum("plain", List.of())).isInstanceOf(BadInput.class);
        assertThatThrownBy(() -> Veilsum.sum("plain", List.of(one, one))).isInstanceOf(BadInput.class);
        assertThatThrownBy(() -> Veilsum.sum("plain", List.of(one, one, new double[2])))
                .hasMessageContaining("differ in length");
        assertThatThrownBy(() -> Veilsum.sum("plain", List.of(one, one, new double[] {Double.NaN})))
                .hasMessageContainingAll("site-3", "NaN");
    }

    private void compile(Path source) {
        var messages = new ByteArrayOutputStream();
        String[] arguments = {
            "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", dir.toString(), source.toString()
        };
        int status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments);
        assertThat(status).as(messages.toString(StandardCharsets.UTF_8)).isZero();
    }

    private interface Launch {
        void main(Class<?> type) throws ReflectiveOperationException;
    }

    private String printed(String name, Launch launch) throws IOException, ReflectiveOperationException {
        PrintStream usual = System.out;
        var text = new ByteArrayOutputStream();
        try (var loader =
                new URLClassLoader(new URL[] {dir.toUri().toURL()}, getClass().getClassLoader())) {
            System.setOut(new PrintStream(text, true, StandardCharsets.UTF_8));
            launch.main(loader.loadClass(name));
        } finally {
            System.setOut(usual);
        }
        return text.toString(StandardCharsets.UTF_8).strip();
    }
}
