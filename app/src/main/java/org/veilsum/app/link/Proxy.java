package org.veilsum.app.link;

import io.grpc.HttpConnectProxiedSocketAddress;
import io.grpc.ProxiedSocketAddress;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import org.veilsum.learning.BadInput;

/** An HTTP CONNECT proxy. The user is empty if it asks for no credentials. */
public record Proxy(Address address, String user, String password) {
    /** Reads {@code [http://][user:password@]host:port}, where the user and password are percent-encoded. */
    public static Proxy parse(String text) {
        // Neither the text nor the parser's complaint is repeated, because both may hold the password.
        String advice = "a proxy is written http://HOST:PORT or http://USER:PASSWORD@HOST:PORT, with %40 for an @ and"
                + " so on in the password";
        URI uri;
        try {
            uri = new URI(text.contains("://") ? text : "http://" + text);
        } catch (URISyntaxException _) {
            throw new BadInput(advice);
        }
        if (!"http".equalsIgnoreCase(uri.getScheme())) {
            throw new BadInput(advice);
        }
        String[] login = (uri.getUserInfo() == null ? "" : uri.getUserInfo()).split(":", 2);
        return new Proxy(Address.of(uri, advice), login[0], login.length == 2 ? login[1] : "");
    }

    /** The proxy looks up the target's name, which a host behind one often cannot. */
    ProxiedSocketAddress to(Address target) throws UnknownHostException {
        var route = HttpConnectProxiedSocketAddress.newBuilder()
                .setProxyAddress(new InetSocketAddress(InetAddress.getByName(address.host()), address.port()))
                .setTargetAddress(InetSocketAddress.createUnresolved(target.host(), target.port()));
        return (user.isEmpty() ? route : route.setUsername(user).setPassword(password)).build();
    }

    @Override
    public String toString() {
        return address.toString();
    }
}
