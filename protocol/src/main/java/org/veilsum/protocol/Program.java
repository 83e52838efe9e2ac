package org.veilsum.protocol;

import java.util.Optional;

/**
 * What every site runs, and the coordinator too, with no data, where it learns the sums.
 *
 * <p>Given the same checkpoint and the same sums, every party must make the same requests. A program may be cut short by
 * an unchecked exception out of {@link SecureSum#sum}, which it lets pass, and be run again from a checkpoint: after a
 * restart, to catch up with the others, or to redo a sum whose result reached too few. It may even be run again after
 * it has returned, so what it writes must be safe to write twice.
 */
@FunctionalInterface
public interface Program<R> {
    R run(SecureSum sums, Optional<byte[]> checkpoint) throws Abort;
}
