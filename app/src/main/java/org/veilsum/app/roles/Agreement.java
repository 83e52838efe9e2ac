package org.veilsum.app.roles;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.veilsum.app.Disclosure;
import org.veilsum.app.Protocols;
import org.veilsum.app.audit.AuditLog;
import org.veilsum.app.enrol.Fingerprint;
import org.veilsum.app.enrol.Roster;
import org.veilsum.app.ledger.Member;
import org.veilsum.app.local.Simulation;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.PublicIdentity;
import org.veilsum.protocol.Quorum;
import org.veilsum.protocol.Terms;
import org.veilsum.study.Plan;
import org.veilsum.study.file.Study;
import org.veilsum.study.file.StudyFile;
import tools.jackson.databind.node.ObjectNode;

/** A study and a roster together: all that the parties must have alike, and what a site approves. */
record Agreement(Plan plan, Protocols.Choice protocol, Terms terms) {
    static Agreement of(Path studyFile, List<String> settings, Roster roster) {
        Study study = StudyFile.read(studyFile, settings);
        Study.Protocol keys = study.protocol();
        Protocols.Choice protocol = Protocols.Choice.of(study);
        if (protocol.protocol() == Protocols.PLAIN) {
            throw plainRefused();
        }
        Quorum quorum = Simulation.quorum(roster.sites().size(), keys.threshold(), study.minSites());
        Plan plan = Plan.load(study, studyFile);
        plan.check(quorum);
        Map<PartyId, PublicIdentity> members = new TreeMap<>();
        Stream.concat(roster.sites().stream(), protocol.members().stream())
                .forEach(
                        party -> members.put(party, roster.member(party).party().identity()));
        boolean waits = keys.dropouts() == Study.Dropouts.WAIT;
        Terms terms = new Terms(plan.digest(), protocol.mode(), quorum, waits, members);
        study.ledger().ifPresent(ledger -> Member.checkAccounts(ledger, terms));
        return new Agreement(plan, protocol, terms);
    }

    static BadInput plainRefused() {
        return new BadInput("the plain protocol encrypts nothing, so it never runs over a network");
    }

    /** How an audit entry names the study. */
    ObjectNode details() {
        return AuditLog.details()
                .put("study", study().name())
                .put("hash", hash().text())
                .put("protocol", protocol.toString());
    }

    Study study() {
        return plan.study();
    }

    Disclosure disclosure() {
        return new Disclosure(study(), protocol, terms.quorum());
    }

    /** It covers every setting, the public data, and the name and keys of every party whose signature counts. */
    Fingerprint hash() {
        return Fingerprint.of(terms.digest());
    }

    /** Refuses a helper, enclave or dealer whose protocol this study does not use. */
    void requirePart(PartyId party, Protocols needed) {
        if (protocol.protocol() != needed) {
            throw new BadInput("the study " + study().name() + " runs under " + protocol + ", which has no " + party);
        }
    }
}
