package org.veilsum.app.ledger;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.veilsum.protocol.Terms;
import org.veilsum.study.file.Study;
import org.web3j.abi.FunctionEncoder;
import org.web3j.abi.datatypes.Address;
import org.web3j.abi.datatypes.DynamicArray;
import org.web3j.utils.Convert;
import org.web3j.utils.Numeric;

/**
 * All that a study's contract is deployed with.
 *
 * @param terms the study's hash, in hexadecimal
 * @param sites their accounts, in the roster's order
 * @param bond in wei
 */
record Charter(String terms, String coordinator, List<String> sites, int minListed, BigInteger bond, Duration window) {
    private static final Properties COMPILED = compiled();

    /** The code that deploys the contract, and the code that it leaves on the chain. */
    static final String CREATION = "0x" + COMPILED.getProperty("creation");

    static final String RUNTIME = "0x" + COMPILED.getProperty("runtime");

    static Charter of(Study.Ledger settings, Terms terms, String coordinator, List<String> sites) {
        return new Charter(
                Numeric.toHexString(terms.digest()),
                coordinator,
                sites,
                terms.quorum().contributors(),
                Convert.toWei(BigDecimal.valueOf(settings.bond()), Convert.Unit.ETHER)
                        .toBigInteger(),
                Duration.ofMinutes(settings.windowMinutes()));
    }

    byte[] termsDigest() {
        return Numeric.hexStringToByteArray(terms);
    }

    /** The data of the transaction that deploys it. */
    String deployment() {
        return CREATION
                + FunctionEncoder.encodeConstructor(List.of(
                        Abi.hashOf(termsDigest()),
                        new DynamicArray<>(
                                Address.class, sites.stream().map(Address::new).toList()),
                        Abi.numberOf(minListed),
                        Abi.numberOf(window.toSeconds())));
    }

    private static Properties compiled() {
        try (InputStream in = Objects.requireNonNull(Charter.class.getResourceAsStream("StudyLedger.properties"))) {
            Properties code = new Properties();
            code.load(in);
            return code;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
