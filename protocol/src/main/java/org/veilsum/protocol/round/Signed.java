package org.veilsum.protocol.round;

import org.veilsum.crypto.VerifyingKey;
import org.veilsum.protocol.channel.Step;

/** A message with its sender's signature. What the signature covers is for the step to say. */
public record Signed<M>(M message, byte[] signature) {
    public static <M> Step<Signed<M>> step(Step<M> step) {
        return new Step<>(
                step.name(),
                (out, signed) -> step.encoder().write(out.bytes(signed.signature()), signed.message()),
                in -> {
                    byte[] signature = in.bytes(VerifyingKey.SIGNATURE_BYTES);
                    return new Signed<>(step.decoder().read(in), signature);
                });
    }
}
