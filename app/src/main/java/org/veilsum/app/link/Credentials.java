package org.veilsum.app.link;

import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import org.veilsum.learning.BadInput;

/**
 * What a party proves itself with, and whom it trusts.
 *
 * @param key an EC or RSA key
 * @param chain the party's own certificate first
 * @param authority the only issuer whose certificates are accepted
 */
public record Credentials(PrivateKey key, List<X509Certificate> chain, X509Certificate authority) {
    public Credentials {
        chain = List.copyOf(chain);
        new Trust(authority, _ -> {}).fault(chain).ifPresent(fault -> {
            throw new BadInput("this party's own certificate " + fault);
        });
    }

    @Override
    public String toString() {
        return "the credentials of " + chain.getFirst().getSubjectX500Principal();
    }
}
