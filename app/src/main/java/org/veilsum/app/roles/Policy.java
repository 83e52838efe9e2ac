package org.veilsum.app.roles;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.veilsum.app.Protocols;
import org.veilsum.app.store.Document;
import org.veilsum.app.store.DurableFile;
import org.veilsum.app.store.StoredLedger;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.table.Spelling;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Quorum;
import org.veilsum.protocol.attestation.AttestationPolicy;
import org.veilsum.protocol.attestation.TcbStatus;
import org.veilsum.study.SiteData;
import org.veilsum.study.file.Study;
import org.veilsum.study.train.Settings;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** A site's standing rules, from policy.yaml in its folder. No study, approved or not, overrides them. */
record Policy(
        Path file,
        Set<String> protocols,
        int minRows,
        int minContributors,
        int minThreshold,
        Optional<StoredLedger.Budget> privacy,
        AttestationPolicy enclave) {
    private static final int DEFAULT_MIN_ROWS = 10;

    static Policy in(Path folder) throws IOException {
        Path file = folder.resolve("policy.yaml");
        // Ignoring it would run the site under rules that its operator believes replaced.
        if (Files.exists(folder.resolve("policy.yml"))) {
            throw new BadInput(folder.resolve("policy.yml") + " is not read. Name it policy.yaml.");
        }
        Level top = new Level(
                file, "", Files.exists(file) ? parse(file) : JsonMapper.shared().missingNode());
        Document.checkVersion(file, top.number("version", Document.VERSION));
        top.allow("version", "protocols", "min_rows", "min_contributors", "min_threshold", "privacy", "enclave");
        Level privacy = new Level(file, "privacy.", top.node.path("privacy"));
        privacy.allow("epsilon", "delta");
        Level enclave = new Level(file, "enclave.", top.node.path("enclave"));
        enclave.allow("measurements", "statuses", "allow_simulated");
        List<String> all =
                Arrays.stream(Protocols.values()).map(Protocols::toString).toList();
        return new Policy(
                file,
                top.words("protocols", all).map(Set::copyOf).orElse(Set.copyOf(all)),
                top.number("min_rows", DEFAULT_MIN_ROWS),
                top.number("min_contributors", Quorum.DEFAULT_MIN_SITES),
                top.number("min_threshold", 2),
                privacy.node.isEmpty()
                        ? Optional.empty()
                        : Optional.of(
                                new StoredLedger.Budget(privacy.below("epsilon", 1000), privacy.below("delta", 1))),
                attestation(enclave));
    }

    private static JsonNode parse(Path file) throws IOException {
        try {
            return YAMLMapper.builder()
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build()
                    .readTree(DurableFile.read(file, 1));
        } catch (JacksonException e) {
            throw new BadInput(
                    file + " is not valid YAML: " + e.getOriginalMessage().strip(), e);
        }
    }

    private static AttestationPolicy attestation(Level enclave) {
        List<String> known =
                Arrays.stream(TcbStatus.values()).map(TcbStatus::toString).toList();
        try {
            return new AttestationPolicy(
                    Set.copyOf(enclave.texts("measurements").orElse(List.of())),
                    enclave.words("statuses", known)
                            .map(names -> names.stream()
                                    .flatMap(name -> TcbStatus.named(name).stream())
                                    .collect(Collectors.toSet()))
                            .orElse(AttestationPolicy.DEFAULT_STATUSES),
                    enclave.flag("allow_simulated"));
        } catch (IllegalArgumentException e) {
            throw new BadInput(enclave.file + ": " + e.getMessage(), e);
        }
    }

    void check(Agreement agreement) throws Abort {
        Quorum quorum = agreement.terms().quorum();
        require(
                protocols.contains(agreement.protocol().toString()),
                "protocols",
                "it runs under " + agreement.protocol());
        require(
                quorum.contributors() >= minContributors,
                "min_contributors: " + minContributors,
                "a sum may have as few as " + quorum.contributors() + " sites");
        Study.Training training = agreement.study().training();
        int perParameter =
                training.share() < 1 ? new Settings(training).leastContributors(quorum) : quorum.contributors();
        require(
                perParameter >= minContributors,
                "min_contributors: " + minContributors,
                "a parameter may be opened with as few as " + perParameter + " sites");
        require(
                quorum.threshold() >= minThreshold,
                "min_threshold: " + minThreshold,
                "its threshold is " + quorum.threshold());
        require(
                agreement.protocol().protocol() != Protocols.ENCLAVE
                        || enclave.allowSimulated()
                        || !enclave.measurements().isEmpty(),
                "enclave.measurements",
                "it needs an enclave, and no measurement is trusted");
    }

    void check(SiteData data) throws Abort {
        require(
                data.train().count() >= minRows,
                "min_rows: " + minRows,
                "the site has " + data.train().count() + " training rows");
    }

    private void require(boolean holds, String rule, String fact) throws Abort {
        if (!holds) {
            throw new Abort(
                    Abort.Reason.REFUSED,
                    "this site's policy refuses the study: " + fact + " (" + rule + " in " + file + ")");
        }
    }

    /** One level of the file. */
    private record Level(Path file, String prefix, JsonNode node) {
        void allow(String... keys) {
            if (!node.isObject() && !node.isMissingNode() && !node.isNull()) {
                throw new BadInput(file + ": expected keys with values, such as " + prefix + keys[1]);
            }
            for (String key : node.propertyNames()) {
                if (!List.of(keys).contains(key)) {
                    throw mistake(key, "is not a known key." + Spelling.suggestion(key, List.of(keys)));
                }
            }
        }

        int number(String key, int otherwise) {
            if (node.has(key) && !(node.get(key).isInt() && node.get(key).intValue() > 0)) {
                throw mistake(key, "must be a whole number from 1");
            }
            return node.path(key).asInt(otherwise);
        }

        double below(String key, int limit) {
            double value = node.path(key).asDouble(0);
            if (!(value > 0 && value < limit)) {
                throw mistake(key, "must be a number above 0 and below " + limit);
            }
            return value;
        }

        boolean flag(String key) {
            if (node.has(key) && !node.get(key).isBoolean()) {
                throw mistake(key, "must be true or false");
            }
            return node.path(key).asBoolean(false);
        }

        Optional<List<String>> texts(String key) {
            if (!node.has(key)) {
                return Optional.empty();
            }
            List<JsonNode> items =
                    node.get(key).isArray() ? node.get(key).valueStream().toList() : List.of(node.get(key));
            if (!items.stream().allMatch(JsonNode::isString)) {
                throw mistake(key, "must be a list of words; put quotes round one that looks like a number");
            }
            return Optional.of(items.stream().map(JsonNode::stringValue).toList());
        }

        Optional<List<String>> words(String key, List<String> known) {
            return texts(key)
                    .map(texts -> texts.stream()
                            .map(text -> known.stream()
                                    .filter(text::equalsIgnoreCase)
                                    .findAny()
                                    .orElseThrow(() -> mistake(
                                            key, "cannot hold " + Spelling.quote(text) + "; choose from " + known)))
                            .toList());
        }

        private BadInput mistake(String key, String message) {
            return new BadInput(file + ": " + prefix + key + " " + message);
        }
    }
}
