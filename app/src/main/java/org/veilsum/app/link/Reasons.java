package org.veilsum.app.link;

import io.grpc.Status;
import io.grpc.netty.shaded.io.netty.handler.proxy.ProxyConnectException;
import io.grpc.netty.shaded.io.netty.handler.ssl.NotSslRecordException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** Puts the network's failures in words for an operator. */
final class Reasons {
    static final int MAX_LENGTH = 400;
    static final String LOST = "the connection was lost";

    private static final Pattern PROXY_STATUS = Pattern.compile("status: ((\\d{3}).*)");
    /** BoringSSL sends "internal error" for a certificate that the JDK rejects with no reason that it knows. */
    private static final Pattern CERTIFICATE_ALERT =
            Pattern.compile("(?i)alert.*(certificate|unknown_ca|internal_error)");

    private Reasons() {}

    /** Text from the other end as one short line, with nothing in it that a terminal or a log would obey. */
    static String printable(String text) {
        StringBuilder line = new StringBuilder();
        text.codePoints().limit(MAX_LENGTH).forEach(c -> line.appendCodePoint(Character.isISOControl(c) ? ' ' : c));
        return line.toString();
    }

    static String of(Throwable failure) {
        String message = failure.getMessage();
        return message == null ? failure.getClass().getSimpleName() : printable(message);
    }

    static String of(Duration time) {
        return time.toMillis() % 1000 == 0 ? time.toSeconds() + " s" : time.toMillis() + " ms";
    }

    static Throwable root(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause == null ? failure : root(cause);
    }

    /** Why a spoke's call ended. It is a {@link Refusal} where trying again will not help by itself. */
    static IOException atSpoke(Status status, Address coordinator, Optional<Proxy> proxy) {
        String said = printable(String.valueOf(status.getDescription()));
        if (status.getCode() == Status.Code.PERMISSION_DENIED) {
            return new Refusal("the coordinator refused this party: " + said);
        } else if (status.getCode() == Status.Code.ABORTED) {
            return new IOException("the coordinator ended the connection: " + said);
        }
        String first = proxy.map(via -> "the proxy " + via).orElse(coordinator.toString());
        for (Throwable cause = status.getCause(); cause != null; cause = cause.getCause()) {
            IOException known = switch (cause) {
                case ProxyConnectException e -> atProxy(e, first, coordinator);
                case UnknownHostException _ -> new IOException("the name of " + first + " is not known to DNS");
                case NoRouteToHostException _ -> new IOException("there is no route to " + first);
                case ConnectException e ->
                    new IOException(
                            of(e).contains("timed out")
                                    ? first + " does not answer; a firewall may be in the way"
                                    : "nothing is listening at " + first
                                            + (proxy.isEmpty() ? "; the coordinator may not be up yet" : ""));
                case NotSslRecordException _ -> new IOException(coordinator + " does not speak TLS; check the port");
                case SSLException e -> atHandshake(e, coordinator);
                default -> null;
            };
            if (known != null) {
                return known;
            }
        }
        return new IOException(
                switch (status.getCode()) {
                    case UNIMPLEMENTED -> coordinator + " is not a Veilsum coordinator";
                    case RESOURCE_EXHAUSTED -> said;
                    default -> LOST;
                });
    }

    private static IOException atProxy(ProxyConnectException failure, String proxy, Address coordinator) {
        Matcher answer = PROXY_STATUS.matcher(of(failure));
        if (!answer.find()) {
            return new IOException(proxy + " did not open a tunnel to " + coordinator);
        }
        String why = proxy + " answered " + answer.group(1);
        return switch (answer.group(2)) {
            case "407" -> new Refusal(why + "; check its user name and password");
            case "403" -> new Refusal(why + "; it must allow CONNECT to " + coordinator);
            default -> new IOException(why + " for " + coordinator);
        };
    }

    private static IOException atHandshake(SSLException failure, Address coordinator) {
        String detail = of(root(failure));
        if (CERTIFICATE_ALERT.matcher(detail).find()) {
            return new Refusal("the coordinator does not accept this party's certificate; its own log says why");
        }
        return new IOException("TLS 1.3 with " + coordinator + " failed: " + detail);
    }
}
