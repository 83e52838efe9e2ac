package org.veilsum.protocol.round;

import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.VerifyingKey;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Step;
import org.veilsum.protocol.channel.Writer;

/**
 * The coordinator's account of one attempt.
 *
 * @param statements each contributor's signed statement of its upload, usually a hash
 * @param binding anything else that all signers must have seen alike, such as a hash of the aggregate
 */
public record Manifest(SortedMap<PartyId, Signed<byte[]>> statements, byte[] binding) {
    public static final int MAX_STATEMENT_BYTES = 1024;

    static final Step<Signed<byte[]>> STATEMENT =
            Signed.step(new Step<>("statement", Writer::sized, in -> in.sized(MAX_STATEMENT_BYTES)));
    static final Step<Manifest> STEP = new Step<>(
            "manifest",
            (out, manifest) ->
                    out.bySite(manifest.statements, STATEMENT.encoder()).sized(manifest.binding),
            in -> new Manifest(in.bySite(STATEMENT.decoder()), in.sized(MAX_STATEMENT_BYTES)));
    static final Step<byte[]> ENDORSEMENT = Step.ofBytes("endorsement", VerifyingKey.SIGNATURE_BYTES);

    public SortedSet<PartyId> contributors() {
        return new TreeSet<>(statements.keySet());
    }

    public byte[] statement(PartyId contributor) {
        return Objects.requireNonNull(statements.get(contributor)).message();
    }

    /** What sites sign to endorse this manifest. */
    public byte[] digest(Context context) {
        Hash hash = context.hash("manifest").add(binding);
        statements.forEach((site, statement) -> hash.add(site.name()).add(statement.message()));
        return hash.done();
    }

    static byte[] statementDigest(Context context, PartyId site, byte[] statement) {
        return context.hash("upload").add(site.name()).add(statement).done();
    }
}
