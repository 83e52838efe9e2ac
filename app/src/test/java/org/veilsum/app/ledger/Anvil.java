package org.veilsum.app.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import org.web3j.protocol.core.Request;
import org.web3j.protocol.core.Response;
import org.web3j.protocol.http.HttpService;

/** A real Ethereum node on loopback, under the rules that cap a transaction's gas. It mines each transaction at once. */
public final class Anvil implements AutoCloseable {
    private static final String LISTENING = "Listening on 127.0.0.1:";

    private final Process process;
    private final int port;
    private final HttpService rpc;

    /** Any reply. */
    public static final class Reply extends Response<Object> {}

    public Anvil() throws IOException {
        process = new ProcessBuilder(
                        Tools.anvil().toString(),
                        "--host=127.0.0.1",
                        "--port=0",
                        "--hardfork=osaka",
                        "--enable-tx-gas-limit",
                        "--prune-history=16")
                .redirectErrorStream(true)
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        BufferedReader said = process.inputReader(StandardCharsets.UTF_8);
        String line = said.lines()
                .filter(each -> each.contains(LISTENING))
                .findFirst()
                .orElseThrow();
        port = Integer.parseInt(line.substring(line.lastIndexOf(':') + 1).strip());
        Thread.ofPlatform().daemon().start(() -> discard(said));
        rpc = new HttpService(url());
    }

    public int port() {
        return port;
    }

    public String url() {
        return "http://127.0.0.1:" + port;
    }

    Node node() {
        return new Node(url(), 1, new Listener(_ -> {}));
    }

    Wallet wallet() {
        return new Wallet(node(), AccountKey.fresh(), (account, _) -> fund(account));
    }

    /** Gives the account about 18 ether. */
    public void fund(String account) {
        tell("anvil_setBalance", account, "0xffffffffffffffff");
    }

    public void pass(Duration time) {
        tell("evm_increaseTime", time.toSeconds());
        tell("evm_mine");
    }

    public Object tell(String method, Object... parameters) {
        try {
            Reply reply = new Request<>(method, List.of(parameters), rpc, Reply.class).send();
            assertThat(reply.hasError() ? Node.error(reply) : null).isNull();
            return reply.getResult();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }

    private static void discard(BufferedReader said) {
        try {
            said.transferTo(Writer.nullWriter());
        } catch (IOException _) {
            // The node has ended.
        }
    }
}
