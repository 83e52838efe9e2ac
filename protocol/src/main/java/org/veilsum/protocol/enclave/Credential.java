package org.veilsum.protocol.enclave;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.function.Consumer;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.VerifyingKey;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.attestation.AttestationPolicy;
import org.veilsum.protocol.attestation.Platform;
import org.veilsum.protocol.attestation.Untrusted;
import org.veilsum.protocol.attestation.Verdict;

/** The enclave's signing key for an epoch, and the platform's evidence that binds it and the parameters to the enclave. */
final class Credential {
    private Credential() {}

    static byte[] make(Platform platform, byte[] digest, VerifyingKey key) {
        byte[] evidence = platform.attest(reportData(digest, key));
        return ByteBuffer.allocate(VerifyingKey.BYTES + evidence.length)
                .put(key.encode())
                .put(evidence)
                .array();
    }

    static VerifyingKey check(byte[] credential, byte[] digest, AttestationPolicy policy, Consumer<Verdict> accepted)
            throws Abort {
        Abort.check(credential.length > VerifyingKey.BYTES, "the enclave's parameters came without evidence");
        try {
            VerifyingKey key = VerifyingKey.decode(Arrays.copyOf(credential, VerifyingKey.BYTES));
            Verdict verdict =
                    policy.verify(Arrays.copyOfRange(credential, VerifyingKey.BYTES, credential.length), Instant.now());
            Abort.check(
                    Arrays.equals(verdict.reportData(), reportData(digest, key)),
                    "the enclave's evidence is for other keys, other terms or an earlier key set-up");
            accepted.accept(verdict);
            return key;
        } catch (Untrusted e) {
            throw new Abort(Abort.Reason.REFUSED, "this site does not trust the enclave: " + e.getMessage());
        } catch (Malformed e) {
            throw Abort.malformed("the enclave's signing key", e);
        }
    }

    private static byte[] reportData(byte[] digest, VerifyingKey key) {
        return Arrays.copyOf(
                Hash.of("enclave report").add(digest).add(key.encode()).done(), Platform.REPORT_DATA_BYTES);
    }
}
