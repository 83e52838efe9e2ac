package org.veilsum.app.status;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.SortedSet;
import org.veilsum.app.link.Traffic;
import org.veilsum.app.store.Document;
import org.veilsum.protocol.PartyId;
import org.veilsum.study.file.Study;
import org.veilsum.study.results.Round;
import tools.jackson.databind.node.ObjectNode;

/**
 * One party at one moment. Nothing in it is secret from that party's operator, and nothing is about a single record.
 *
 * @param caveat what must be said wherever the protocol is named, such as that the enclave is simulated
 * @param detail what the party is doing, what it waits for, or why it stopped, in words
 * @param rounds those trained since this process started, in order; none at a party that does not learn the sums
 * @param contributors the sites in the latest sum
 * @param awaited the parties without which this one cannot go on, and why each is late
 * @param progressed when this party started, or last took part in a sum
 */
public record Status(
        Subject subject,
        Optional<String> caveat,
        State state,
        String detail,
        int round,
        List<Round> rounds,
        Optional<Privacy> privacy,
        Counts counts,
        SortedSet<PartyId> contributors,
        SortedMap<PartyId, String> awaited,
        SortedMap<PartyId, Traffic> peers,
        Instant progressed) {
    /** Who runs what. {@code hash} is the one by which sites approve the study. */
    public record Subject(PartyId party, String study, String hash, String protocol) {}

    /** The sums of the whole run so far, and the mishaps since this process started. */
    public record Counts(long sums, long retries, long exclusions, long refusals) {}

    /** A private study's budget and, at a site, the epsilon that this run has spent of it. */
    public record Privacy(Study.Privacy budget, OptionalDouble spent) {}

    public enum State {
        RUNNING,
        WAITING,
        FINISHED,
        FAILED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A coordinator that waits for a site is itself well; a party that cannot reach the coordinator is not. */
    public boolean isHealthy() {
        return state != State.FAILED && !awaited.containsKey(PartyId.COORDINATOR);
    }

    public ObjectNode json() {
        OptionalDouble loss =
                rounds.isEmpty() ? OptionalDouble.empty() : rounds.getLast().loss();
        ObjectNode json = Document.create("status")
                .put("party", subject.party().name())
                .put("study", subject.study())
                .put("hash", subject.hash())
                .put("protocol", subject.protocol())
                .put("caveat", caveat.orElse(null))
                .put("state", state.toString())
                .put("detail", detail)
                .put("round", round)
                .put("loss", loss.isPresent() ? loss.getAsDouble() : null)
                .put("sums", counts.sums())
                .put("retries", counts.retries())
                .put("exclusions", counts.exclusions())
                .put("refusals", counts.refusals())
                .put("progressed", progressed.truncatedTo(ChronoUnit.SECONDS).toString());
        contributors.stream().map(PartyId::name).forEach(json.putArray("contributors")::add);
        awaited.keySet().stream().map(PartyId::name).forEach(json.putArray("awaited")::add);
        ObjectNode links = json.putObject("peers");
        peers.forEach((peer, traffic) -> links.putObject(peer.name())
                .put("connected", traffic.connected())
                .put("bytes_sent", traffic.sent())
                .put("bytes_received", traffic.received()));
        return json;
    }
}
