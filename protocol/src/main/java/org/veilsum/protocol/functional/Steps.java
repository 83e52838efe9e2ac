package org.veilsum.protocol.functional;

import java.util.Optional;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.functional.Ciphertext;
import org.veilsum.crypto.functional.Form;
import org.veilsum.crypto.functional.KeyVector;
import org.veilsum.crypto.functional.Layout;
import org.veilsum.protocol.channel.Step;
import org.veilsum.protocol.round.Epoch;
import org.veilsum.protocol.round.Manifest;
import org.veilsum.protocol.round.Parcels;
import org.veilsum.protocol.round.Turn;

/** The protocol's messages, in the order in which they are sent. */
final class Steps {
    static final Step<KeyVector> SUMMED_SHARE = new Step<>(
            "summed share",
            (out, share) -> out.bytes(share.encode()),
            in -> KeyVector.decode(in.bytes(KeyVector.BYTES)));

    private Steps() {}

    /** A ciphertext, with a sealed share of its key for each site where {@link #sharesKeys} says so. */
    record Upload(Ciphertext ciphertext, Optional<Parcels> shares) {
        byte[] statement() {
            return Hash.of("functional ciphertext").add(ciphertext.bytes()).done();
        }
    }

    /** When it takes every site to finish a sum, shares could not stand in for anyone. */
    static boolean sharesKeys(Epoch epoch) {
        return epoch.terms().threshold() < epoch.sites().size();
    }

    static Layout layout(Turn turn) {
        return new Layout(turn.shape().length(), turn.shape().bits());
    }

    static Step<Upload> upload(Epoch epoch, Layout layout) {
        return new Step<>(
                "upload",
                (out, upload) -> {
                    out.chunks(upload.ciphertext().bytes());
                    upload.shares().ifPresent(shares -> Parcels.write(out, shares));
                },
                in -> new Upload(
                        Ciphertext.decode(layout, in.chunks(layout.ciphertextBytes())),
                        sharesKeys(epoch)
                                ? Optional.of(Parcels.read(in, epoch.sites(), KeyVector.BYTES))
                                : Optional.empty()));
    }

    static Step<byte[]> partialKey(Form<?> form) {
        return Step.ofBytes("partial key", form.partialKeyBytes());
    }

    /** One site's shares of the keys of exactly the manifest's contributors. */
    static Step<Parcels> shares(Manifest manifest) {
        return new Step<>(
                "key shares", Parcels::write, in -> Parcels.read(in, manifest.contributors(), KeyVector.BYTES));
    }
}
