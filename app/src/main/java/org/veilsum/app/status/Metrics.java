package org.veilsum.app.status;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;

/** A status in Prometheus's text format. The library is loaded only if somebody asks for it. */
final class Metrics {
    static final String TYPE = "text/plain; version=0.0.4";

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    private Metrics() {}

    static String of(Status status) {
        Metrics metrics = new Metrics();
        try {
            metrics.add(status);
            return metrics.registry.scrape();
        } finally {
            metrics.registry.close();
        }
    }

    private void add(Status status) {
        Status.Subject subject = status.subject();
        Tags none = Tags.empty();
        Tags about = Tags.of("party", subject.party().name(), "study", subject.study(), "protocol", subject.protocol());
        gauge("study", "Who runs what", about.and("caveat", status.caveat().orElse("")), 1);
        gauge("round", "The latest training round", none, status.round());
        gauge(
                "contributors",
                "Sites in the latest sum",
                none,
                status.contributors().size());
        gauge(
                "awaited",
                "Parties that this one waits for",
                none,
                status.awaited().size());
        gauge(
                "progress.timestamp.seconds",
                "When the latest sum was",
                none,
                status.progressed().getEpochSecond());
        counter("sums", "Secure sums so far", none, status.counts().sums());
        counter("retries", "Attempts that failed", none, status.counts().retries());
        counter(
                "exclusions",
                "Parties left out of an attempt",
                none,
                status.counts().exclusions());
        counter("refusals", "Callers turned away", none, status.counts().refusals());
        status.peers().forEach((peer, traffic) -> {
            Tags tags = Tags.of("peer", peer.name());
            gauge("connected", "Whether the peer is connected", tags, traffic.connected() ? 1 : 0);
            counter("sent.bytes", "Bytes sent to the peer", tags, traffic.sent());
            counter("received.bytes", "Bytes received from the peer", tags, traffic.received());
        });
    }

    private void gauge(String name, String help, Tags tags, long value) {
        Gauge.builder("veilsum." + name, () -> value)
                .description(help)
                .tags(tags)
                .register(registry);
    }

    private void counter(String name, String help, Tags tags, long value) {
        FunctionCounter.builder("veilsum." + name, this, _ -> value)
                .description(help)
                .tags(tags)
                .register(registry);
    }
}
