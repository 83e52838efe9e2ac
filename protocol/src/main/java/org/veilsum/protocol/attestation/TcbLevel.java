package org.veilsum.protocol.attestation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.veilsum.protocol.attestation.Untrusted.Reason;

/** Intel's judgement of everything whose security version numbers all reach {@code svns}. */
record TcbLevel(int[] svns, TcbStatus status, List<String> advisories) {
    /** The processor's level in a TCB info document. */
    static TcbLevel of(Processor processor, Fields tcbInfo) throws Untrusted {
        tcbInfo.require(tcbInfo.number("tcbType") == 0, "tcbType");
        if (!Arrays.equals(tcbInfo.hex("pceId"), processor.pceId())) {
            throw new Untrusted(Reason.WRONG_COLLATERAL, "the TCB info is for another provisioning enclave");
        }
        List<TcbLevel> levels = new ArrayList<>();
        for (Fields level : tcbInfo.objects("tcbLevels")) {
            Fields tcb = level.object("tcb");
            List<Fields> components = tcb.objects("sgxtcbcomponents");
            tcb.require(components.size() == Processor.COMPONENTS, "sgxtcbcomponents");
            int[] svns = new int[Processor.COMPONENTS + 1];
            for (int i = 0; i < Processor.COMPONENTS; i++) {
                svns[i] = components.get(i).number("svn");
            }
            svns[Processor.COMPONENTS] = tcb.number("pcesvn");
            levels.add(read(level, svns));
        }
        return highestReached(levels, processor.svns(), "the processor's microcode");
    }

    /** The quoting enclave's level in a QE identity document, which must describe it. */
    static TcbLevel of(Report quotingEnclave, Fields identity) throws Untrusted {
        if (!Arrays.equals(quotingEnclave.field(Report.SIGNER, 32), identity.hex("mrsigner"))
                || quotingEnclave.number(Report.PRODUCT) != identity.number("isvprodid")
                || !matchesUnderMask(quotingEnclave.field(Report.MISC_SELECT, 4), identity, "miscselect")
                || !matchesUnderMask(quotingEnclave.field(Report.ATTRIBUTES, 16), identity, "attributes")) {
            throw new Untrusted(
                    Reason.QUOTING_ENCLAVE, "the quote was made by another enclave than the QE identity describes");
        }
        List<TcbLevel> levels = new ArrayList<>();
        for (Fields level : identity.objects("tcbLevels")) {
            levels.add(read(level, level.object("tcb").number("isvsvn")));
        }
        return highestReached(levels, new int[] {quotingEnclave.number(Report.SVN)}, "the quoting enclave");
    }

    private static TcbLevel read(Fields level, int... svns) throws Untrusted {
        TcbStatus status = TcbStatus.named(level.text("tcbStatus")).orElseThrow(() -> level.invalid("tcbStatus"));
        return new TcbLevel(svns, status, level.identifiers("advisoryIDs"));
    }

    private static TcbLevel highestReached(List<TcbLevel> levels, int[] actual, String what) throws Untrusted {
        return levels.stream()
                .filter(level -> IntStream.range(0, actual.length).allMatch(i -> actual[i] >= level.svns[i]))
                .max(Comparator.comparing(TcbLevel::svns, Arrays::compare))
                .orElseThrow(
                        () -> new Untrusted(Reason.TCB_STATUS, what + " is older than every level in the collateral"));
    }

    private static boolean matchesUnderMask(byte[] actual, Fields identity, String name) throws Untrusted {
        byte[] expected = identity.hex(name, actual.length);
        byte[] mask = identity.hex(name + "Mask", actual.length);
        return IntStream.range(0, actual.length).allMatch(i -> (actual[i] & mask[i]) == expected[i]);
    }
}
