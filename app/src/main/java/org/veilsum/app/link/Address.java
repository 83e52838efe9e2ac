package org.veilsum.app.link;

import java.net.URI;
import java.net.URISyntaxException;
import org.veilsum.learning.BadInput;

/** A host's name or IP address, and a port. */
public record Address(String host, int port) {
    /** Reads {@code host:port}, with an IPv6 address in brackets. */
    public static Address parse(String text) {
        String advice = "'" + text + "' is not an address; write HOST:PORT, such as study.example.org:7443";
        try {
            URI uri = new URI("//" + text);
            if (!text.equals(uri.getHost() + ":" + uri.getPort())) {
                throw new BadInput(advice);
            }
            return of(uri, advice);
        } catch (URISyntaxException e) {
            throw new BadInput(advice, e);
        }
    }

    static Address of(URI uri, String advice) {
        if (uri.getHost() == null || uri.getPort() < 0 || uri.getPort() > 65_535) {
            throw new BadInput(advice);
        }
        return new Address(uri.getHost().replace("[", "").replace("]", ""), uri.getPort());
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
