package org.veilsum.app.dashboard;

import static org.veilsum.study.report.page.Cell.number;
import static org.veilsum.study.report.page.Cell.text;
import static org.veilsum.study.report.page.Numbers.count;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import org.veilsum.app.link.Traffic;
import org.veilsum.app.status.Status;
import org.veilsum.protocol.PartyId;
import org.veilsum.study.report.Attendance;
import org.veilsum.study.report.Training;
import org.veilsum.study.report.page.Block;
import org.veilsum.study.report.page.Block.Tile;
import org.veilsum.study.report.page.Cell;
import org.veilsum.study.report.page.Numbers;
import org.veilsum.study.report.page.Page;
import org.veilsum.study.report.page.Page.Section;

/** One status as a page. It is drawn from the status alone, so it can show nothing that this party has not learnt. */
record StatusPage(Status status, Instant now) {
    Page page() {
        Status.Subject subject = status.subject();
        return new Page(
                "Veilsum dashboard",
                subject.study(),
                (subject.party().isSite() ? "At the site " : "At the ") + subject.party() + ", under "
                        + subject.protocol() + ". Study hash " + subject.hash(),
                status.caveat().stream().toList(),
                List.of(
                        new Section(
                                "now", "Now", List.of(new Block.Tiles(tiles()), new Block.Paragraph(status.detail()))),
                        new Section("parties", "Parties", parties()),
                        new Section("training", "Training", training()),
                        new Section("sites", "Who took part when", attendance())));
    }

    private List<Tile> tiles() {
        return List.of(
                new Tile("State", status.state().toString(), "last progress " + ago(status.progressed())),
                new Tile("Round", count(status.round()), count(status.counts().sums(), "secure sum")),
                new Tile("Sent", bytes(total(Traffic::sent)), bytes(total(Traffic::received)) + " received"),
                status.privacy().map(StatusPage::privacy).orElse(new Tile("Privacy noise", "off", "sums are exact")));
    }

    private static Tile privacy(Status.Privacy privacy) {
        String budget = Numbers.brief(privacy.budget().epsilon());
        String delta = "at delta " + Numbers.brief(privacy.budget().delta());
        return privacy.spent().isPresent()
                ? new Tile(
                        "Epsilon spent",
                        Numbers.roundedUp(privacy.spent().getAsDouble()),
                        "of " + budget + ", " + delta)
                : new Tile("Epsilon budget", budget, delta + "; each site keeps its account");
    }

    private long total(ToLongFunction<Traffic> direction) {
        return status.peers().values().stream().mapToLong(direction).sum();
    }

    private List<Block> parties() {
        SortedSet<PartyId> parties = new TreeSet<>(status.peers().keySet());
        parties.addAll(status.awaited().keySet());
        Status.Counts counts = status.counts();
        return List.of(
                new Block.Table(
                        List.of(text("Party"), text("State"), number("Sent to it"), number("Received")),
                        parties.stream().map(this::party).toList()),
                new Block.Footnote("Since this process started: " + count(counts.retries(), "failed attempt") + ", "
                        + count(counts.exclusions(), "exclusion") + " from an attempt, "
                        + count(counts.refusals(), "caller") + " turned away."));
    }

    private Block.Row party(PartyId party) {
        Traffic traffic = status.peers().getOrDefault(party, new Traffic(false, 0, 0));
        String link = (traffic.connected() ? "connected" : "not connected")
                + (status.contributors().contains(party) ? ", in the latest sum" : "");
        Cell state = Optional.ofNullable(status.awaited().get(party))
                .map(why -> text("late: " + why).styled("late"))
                .orElse(text(link));
        return new Block.Row(
                text(party.name()), state, number(bytes(traffic.sent())), number(bytes(traffic.received())));
    }

    private List<Block> training() {
        String why = status.privacy().isPresent()
                ? "This party has seen no loss. A private study spends its budget on the model."
                : "This party has seen no loss. The learning curve appears after the first round, and only at a party"
                        + " that can read the sums.";
        return List.of(Training.curve(status.rounds()).orElse(new Block.Paragraph(why)));
    }

    private List<Block> attendance() {
        List<Block> blocks = new ArrayList<>();
        if (!status.rounds().isEmpty()) {
            List<String> sites = status.peers().keySet().stream()
                    .filter(PartyId::isSite)
                    .map(PartyId::name)
                    .toList();
            blocks.add(Attendance.table(status.rounds(), sites));
        }
        if (!status.contributors().isEmpty()) {
            blocks.add(new Block.Footnote("The latest sum is over " + PartyId.names(status.contributors()) + "."));
        }
        return blocks;
    }

    /** Coarse, so that the page does not change, and lose what the reader has selected, while nothing happens. */
    private String ago(Instant then) {
        Duration since = Duration.between(then, now);
        if (since.toMinutes() < 1) {
            return "under a minute ago";
        }
        return (since.toHours() < 2 ? count(since.toMinutes(), "minute") : count(since.toHours(), "hour")) + " ago";
    }

    private static String bytes(long count) {
        if (count < 1_000_000) {
            return Numbers.fixed(count / 1e3, 1) + " kB";
        }
        return count < 1_000_000_000 ? Numbers.fixed(count / 1e6, 1) + " MB" : Numbers.fixed(count / 1e9, 2) + " GB";
    }
}
