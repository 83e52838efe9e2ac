package org.veilsum.crypto;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import jdk.incubator.vector.DoubleVector;

/** What this machine and its JVM can run quickly. */
public final class Processor {
    private static final boolean FUSED_VECTORS = probe();

    private Processor() {}

    /**
     * Whether vectors of fused multiply-adds become single instructions. Otherwise the JDK computes each one in
     * BigDecimal, or boxes every vector, and plain loops are far faster.
     */
    public static boolean fusesVectors() {
        return FUSED_VECTORS;
    }

    private static boolean probe() {
        HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        try {
            return vm != null
                    && vm.getVMOption("UseFMA").getValue().equals("true")
                    && vm.getVMOption("TieredStopAtLevel").getValue().equals("4")
                    && DoubleVector.SPECIES_PREFERRED.length() > 1;
        } catch (IllegalArgumentException notHotSpot) {
            return false;
        }
    }
}
