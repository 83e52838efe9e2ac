package org.veilsum.app.roles;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilsum.app.link.Proxy;
import picocli.CommandLine.Option;

/** The option of every party that dials the coordinator. */
final class ProxyOption {
    @Option(
            names = "--proxy",
            paramLabel = "URL",
            defaultValue = "${env:VEILSUM_PROXY}",
            description =
                    "An HTTP CONNECT proxy, as http://[USER:PASSWORD@]HOST:PORT. Default: the variable VEILSUM_PROXY,"
                            + " which keeps a password out of the list of processes.")
    private @Nullable String url;

    Optional<Proxy> proxy() {
        return Optional.ofNullable(url).filter(text -> !text.isEmpty()).map(Proxy::parse);
    }
}
