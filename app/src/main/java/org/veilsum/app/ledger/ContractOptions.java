package org.veilsum.app.ledger;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.Abort;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** How a command is told which contract is meant. */
final class ContractOptions {
    @Parameters(paramLabel = "CONTRACT", description = "The contract's address, which every party's log shows.")
    private String address;

    @Option(names = "--url", required = true, paramLabel = "URL", description = "An Ethereum JSON-RPC node.")
    private String url;

    StudyRecord record(PrintWriter err) throws Abort {
        String plain = address.strip().toLowerCase(Locale.ROOT);
        if (!plain.matches("0x[0-9a-f]{40}")) {
            throw new BadInput("a contract's address is 0x and 40 hexadecimal digits");
        }
        return StudyRecord.at(new Node(url, 1, new Listener(err::println)).reached(), plain)
                .orElseThrow(() -> new BadInput("there is no contract at " + plain + " on the chain of this node"));
    }

    /** The contract as the account in this folder uses it. */
    ChainLedger ledger(Path folder, PrintWriter err) throws IOException, Abort {
        var key = AccountKey.in(folder);
        StudyRecord record = record(err);
        return new ChainLedger(record, new Wallet(record.node(), key));
    }
}
