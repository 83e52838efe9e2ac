package org.veilsum.study.report.page;

import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.Mustache;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/**
 * A whole page.
 *
 * @param warnings what a reader must know before anything else
 */
public record Page(String kind, String title, String subtitle, List<String> warnings, List<Section> sections) {
    public static final String STYLE = resource(Page.class, "page.css");

    private static final Mustache TEMPLATE =
            new DefaultMustacheFactory().compile(new StringReader(resource(Page.class, "page.mustache")), "page");

    /** A part of a page. One that is {@code local} is set apart on the screen, and is not printed. */
    public record Section(String id, String heading, boolean local, List<Block> blocks) {
        public Section(String id, String heading, List<Block> blocks) {
            this(id, heading, false, blocks);
        }
    }

    /** Sections with nothing in them are left out. */
    public Page {
        sections = sections.stream().filter(part -> !part.blocks().isEmpty()).toList();
    }

    /** The markup {@code head} brings in the style. It is the one thing that is not escaped. */
    public String html(String head) {
        record Frame(String head, Page page) {}
        var html = new StringWriter();
        TEMPLATE.execute(html, new Frame(head, this));
        return html.toString();
    }

    /** The text of a file that is bundled beside a class. */
    public static String resource(Class<?> beside, String name) {
        try (InputStream in = Objects.requireNonNull(beside.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
