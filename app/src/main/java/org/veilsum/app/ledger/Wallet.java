package org.veilsum.app.ledger;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.veilsum.protocol.Abort;
import org.web3j.crypto.Credentials;
import org.web3j.crypto.Hash;
import org.web3j.crypto.RawTransaction;
import org.web3j.crypto.TransactionEncoder;
import org.web3j.protocol.Web3j;
import org.web3j.protocol.core.methods.request.Transaction;
import org.web3j.protocol.core.methods.response.EthEstimateGas;
import org.web3j.protocol.core.methods.response.TransactionReceipt;
import org.web3j.utils.Convert;
import org.web3j.utils.Numeric;

/** An account that sends one transaction at a time, and sees each through to its confirmation. */
final class Wallet {
    /** The most that Ethereum allows one transaction. */
    static final long MAX_GAS = 1 << 24;

    /** In place of an address, to deploy. */
    static final String NOWHERE = "";

    /** A node may have lost a transaction, or the price may have risen, so it is offered again this often. */
    private static final Duration OFFER_AGAIN = Duration.ofSeconds(30);

    /** What is done about an account that cannot pay. It is asked until the account can. */
    @FunctionalInterface
    interface Sponsor {
        void cover(String account, BigInteger wei) throws Abort;
    }

    private final Node node;
    private final Credentials key;
    private final Sponsor sponsor;
    private long gasUsed;

    Wallet(Node node, Credentials key, Sponsor sponsor) {
        this.node = node;
        this.key = key;
        this.sponsor = sponsor;
    }

    /** An account that waits for its owner to fund it. */
    Wallet(Node node, Credentials key) {
        this(node, key, (account, _) -> node.listener().say("Waiting for more ether in the account " + account + "."));
    }

    static String ether(BigInteger wei) {
        BigDecimal ether = Convert.fromWei(new BigDecimal(wei), Convert.Unit.ETHER);
        return ether.stripTrailingZeros().toPlainString() + " ether";
    }

    Node node() {
        return node;
    }

    String address() {
        return key.getAddress();
    }

    synchronized long gasUsed() {
        return gasUsed;
    }

    BigInteger nonce() throws Abort {
        return node.ask(web -> web.ethGetTransactionCount(address(), Node.LATEST))
                .getTransactionCount();
    }

    /** The most that is bid for a unit of gas: twice the node's price, to outlast a rise. The excess is not spent. */
    BigInteger price() throws Abort {
        return node.ask(Web3j::ethGasPrice).getGasPrice().shiftLeft(1);
    }

    TransactionReceipt send(String to, BigInteger value, String data) throws Abort, Reverted {
        return send(to, value, data, Optional.empty());
    }

    /** With a fixed nonce, this fails once another transaction has used it. */
    TransactionReceipt send(String to, BigInteger value, String data, Optional<BigInteger> fixedNonce)
            throws Abort, Reverted {
        EthEstimateGas estimate = node.await(() -> {
            if (fixedNonce.isPresent()) {
                checkFree(fixedNonce.get());
            }
            return canPay(value) ? estimate(to, value, data) : Optional.empty();
        });
        if (estimate.hasError()) {
            throw new Reverted(Node.error(estimate));
        }
        BigInteger gas = more(estimate.getAmountUsed()).min(BigInteger.valueOf(MAX_GAS));
        TransactionReceipt receipt = node.await(() -> sendIfFunded(to, value, data, gas, fixedNonce));
        if (!receipt.isStatusOK()) {
            throw new Reverted("the transaction " + receipt.getTransactionHash() + " failed");
        }
        return receipt;
    }

    /** The lock is given up while funds are short, so that a costly commitment cannot hold up a cheap answer. */
    private synchronized Optional<TransactionReceipt> sendIfFunded(
            String to, BigInteger value, String data, BigInteger gas, Optional<BigInteger> fixedNonce) throws Abort {
        if (fixedNonce.isPresent()) {
            checkFree(fixedNonce.get());
        }
        Offer offer = new Offer(to, value, data, gas, fixedNonce.isPresent() ? fixedNonce.get() : nonce());
        if (!offer.offer()) {
            return Optional.empty();
        }
        TransactionReceipt receipt = node.await(offer);
        gasUsed += receipt.getGasUsed().longValueExact();
        return Optional.of(receipt);
    }

    private void checkFree(BigInteger nonce) throws Abort {
        if (nonce().compareTo(nonce) > 0) {
            throw displaced();
        }
    }

    private Abort displaced() {
        return new Abort(Abort.Reason.TOO_FEW, "another transaction of " + address() + " took this one's place");
    }

    private Optional<EthEstimateGas> estimate(String to, BigInteger value, String data) throws Abort {
        Transaction trial = new Transaction(address(), null, null, null, to.isEmpty() ? null : to, value, data);
        return Optional.of(node.reply(web -> web.ethEstimateGas(trial)))
                .filter(reply -> isRevert(reply) || !node.isError(reply));
    }

    private static boolean isRevert(EthEstimateGas reply) {
        return reply.hasError() && Node.error(reply).toLowerCase(Locale.ROOT).contains("revert");
    }

    /** If it cannot, the sponsor is asked. */
    private boolean canPay(BigInteger wei) throws Abort {
        if (node.balance(address()).compareTo(wei) >= 0) {
            return true;
        }
        sponsor.cover(address(), wei);
        return false;
    }

    private static BigInteger more(BigInteger amount) {
        return amount.add(amount.multiply(BigInteger.valueOf(3)).divide(BigInteger.TEN));
    }

    /** One transaction at one price or several. They share a nonce, so at most one is ever mined. */
    private final class Offer implements Node.Look<TransactionReceipt> {
        private final String to;
        private final BigInteger value;
        private final String data;
        private final BigInteger gas;
        private final BigInteger nonce;
        private final List<String> hashes = new ArrayList<>();
        private BigInteger price = BigInteger.ZERO;
        private BigInteger tip = BigInteger.ZERO;
        private Instant due = Instant.MIN;
        private boolean nonceWasTaken;

        Offer(String to, BigInteger value, String data, BigInteger gas, BigInteger nonce) {
            this.to = to;
            this.value = value;
            this.data = data;
            this.gas = gas;
            this.nonce = nonce;
        }

        @Override
        public Optional<TransactionReceipt> now() throws Abort {
            Optional<TransactionReceipt> mined = mined();
            if (mined.isEmpty() && Instant.now().isAfter(due)) {
                offer();
                mined = mined();
            }
            if (mined.isEmpty() || mined.get().getBlockNumber().compareTo(node.confirmed()) <= 0) {
                return mined;
            }
            if (Instant.now().isAfter(due)) {
                node.listener()
                        .say("Waiting for " + node.confirmations()
                                + " confirmations. A node that mines only on demand needs ledger.confirmations=1.");
            }
            return Optional.empty();
        }

        private Optional<TransactionReceipt> mined() throws Abort {
            for (String hash : hashes) {
                Optional<TransactionReceipt> receipt =
                        node.ask(web -> web.ethGetTransactionReceipt(hash)).getTransactionReceipt();
                if (receipt.isPresent()) {
                    return receipt;
                }
            }
            return Optional.empty();
        }

        /** A node takes a replacement only if both figures rise, so they rise together, and only when the market has. */
        private void bid() throws Abort {
            BigInteger asked = price();
            BigInteger askedTip = node.ask(Web3j::ethMaxPriorityFeePerGas).getMaxPriorityFeePerGas();
            if (asked.compareTo(price) > 0 || askedTip.compareTo(tip) > 0) {
                tip = askedTip.max(more(tip));
                price = asked.max(more(price)).max(tip);
            }
        }

        /** False if the account cannot pay, in which case nothing was sent. */
        private boolean offer() throws Abort {
            // A node may count a transaction before it has the receipt, so only the second time is it another's.
            boolean taken = nonce().compareTo(nonce) > 0;
            if (taken && nonceWasTaken) {
                throw displaced();
            }
            nonceWasTaken = taken;
            if (!taken) {
                bid();
                if (!canPay(value.add(gas.multiply(price)))) {
                    return false;
                }
                String signed = Numeric.toHexString(TransactionEncoder.signMessage(
                        RawTransaction.createTransaction(node.chainId(), nonce, gas, to, value, data, tip, price),
                        key));
                String hash = Hash.sha3(signed);
                if (!hashes.contains(hash)) {
                    hashes.add(hash);
                }
                // The receipt decides. An error may only mean that the node has the transaction already.
                node.isError(node.reply(web -> web.ethSendRawTransaction(signed)));
            }
            due = Instant.now().plus(OFFER_AGAIN);
            return true;
        }
    }
}
