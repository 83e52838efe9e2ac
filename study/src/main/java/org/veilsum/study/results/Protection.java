package org.veilsum.study.results;

import java.util.Optional;
import org.veilsum.protocol.Mode;

/**
 * How a run's sums were protected, beyond what its study file says.
 *
 * @param mode the one that the model's updates travelled in
 * @param caveat what must be said wherever the protocol is named, such as that an enclave was simulated
 */
public record Protection(Mode mode, Optional<String> caveat) {}
