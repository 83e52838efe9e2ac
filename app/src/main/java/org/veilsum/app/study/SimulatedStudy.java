package org.veilsum.app.study;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.veilsum.app.Disclosure;
import org.veilsum.app.Protocols;
import org.veilsum.app.local.Simulation;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Quorum;
import org.veilsum.study.Plan;
import org.veilsum.study.SiteData;
import org.veilsum.study.StudyProgram;
import org.veilsum.study.file.Study;
import org.veilsum.study.privacy.MemoryLedger;
import org.veilsum.study.report.Setting;
import org.veilsum.study.results.Outcome;
import org.veilsum.study.results.Protection;

/** A study with all its parties in this process. Making one checks all that can be checked without the sites' files. */
final class SimulatedStudy {
    /** The outcome at each site that stayed to the end. */
    record Result(SortedMap<String, Outcome> bySite, Protection protection, Setting setting) {
        Outcome outcome() {
            return bySite.firstEntry().getValue();
        }
    }

    private final Plan plan;
    private final Protocols.Choice protocol;
    private final Quorum quorum;

    SimulatedStudy(Plan plan, int sites) {
        this.plan = plan;
        Study.Protocol keys = plan.study().protocol();
        protocol = Protocols.Choice.of(plan.study());
        quorum = Simulation.quorum(sites, keys.threshold(), plan.study().minSites());
        plan.check(quorum);
    }

    Result run(Map<String, SiteData> sites, Map<String, Integer> drops, Optional<Path> payer, PrintWriter err)
            throws Abort {
        err.println(Texts.terms(protocol, quorum));
        boolean waits = plan.study().protocol().dropouts() == Study.Dropouts.WAIT;
        var simulation =
                new Simulation(plan.digest(), protocol, quorum, waits, List.copyOf(sites.keySet()), err::println);
        simulation.useLedger(plan.study(), payer);
        Map<PartyId, Integer> vanishing = new TreeMap<>();
        drops.forEach((site, round) -> vanishing.put(PartyId.site(site), round));
        var progress = new Progress(err);
        SortedMap<String, Outcome> bySite = new TreeMap<>();
        simulation
                .run(
                        party -> new StudyProgram(
                                plan,
                                party,
                                Optional.of(party).filter(PartyId::isSite).map(site -> sites.get(site.name())),
                                new MemoryLedger(),
                                progress),
                        vanishing,
                        _ -> {})
                .forEach((party, outcome) -> {
                    if (party.isSite()) {
                        bySite.put(party.name(), outcome);
                    }
                });
        int length = bySite.firstEntry().getValue().fit().weights().length;
        var disclosure = new Disclosure(plan.study(), protocol, quorum);
        var setting = new Setting(List.copyOf(sites.keySet()), disclosure.topics(), true);
        return new Result(bySite, new Protection(simulation.mode(length), protocol.caveat()), setting);
    }
}
