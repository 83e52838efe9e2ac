package org.veilsum.app.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An HTTP CONNECT proxy. Whatever host it is asked for, its tunnels go to the one loopback port that it was given. */
public final class MockProxy extends Relay {
    private static final String OK = "200 Connection established";

    /** The first line of each request. */
    public final List<String> requests = new CopyOnWriteArrayList<>();

    private volatile String status = OK;
    private volatile String login = "";

    /** Answers with a status such as "502 Bad Gateway" until it recovers. */
    public void failWith(String newStatus) {
        status = newStatus;
    }

    public void recover() {
        status = OK;
    }

    public void requireLogin(String user, String password) {
        login = "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    @Override
    protected boolean greet(Socket caller) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            int next = caller.getInputStream().read();
            if (next < 0) {
                return false;
            }
            head.append((char) next);
        }
        requests.add(head.substring(0, head.indexOf("\r\n")));
        String answer = head.indexOf(login) < 0 ? "407 Proxy Authentication Required" : status;
        boolean open = answer.equals(OK);
        caller.getOutputStream()
                .write(("HTTP/1.1 " + answer + (open ? "" : "\r\nContent-Length: 0") + "\r\n\r\n").getBytes(UTF_8));
        return open;
    }
}
