package org.veilsum.app.ledger;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.web3j.abi.FunctionEncoder;
import org.web3j.abi.datatypes.DynamicBytes;
import org.web3j.abi.datatypes.Function;
import org.web3j.abi.datatypes.Type;
import org.web3j.abi.datatypes.generated.Bytes32;
import org.web3j.abi.datatypes.generated.Uint256;
import org.web3j.utils.Numeric;

/** What a call returned or an event holds, read by the word; and the arguments of a call. */
record Abi(byte[] data) {
    private static final int WORD = 32;
    private static final int ADDRESS_START = 12;

    static Abi of(String hex) {
        return new Abi(Numeric.hexStringToByteArray(hex));
    }

    @SuppressWarnings("rawtypes") // As web3j declares it.
    static String call(String function, Type... arguments) {
        return FunctionEncoder.encode(new Function(function, List.of(arguments), List.of()));
    }

    static Bytes32 hashOf(byte[] hash) {
        return new Bytes32(hash);
    }

    static Uint256 numberOf(long number) {
        return new Uint256(number);
    }

    static DynamicBytes bytesOf(byte[] bytes) {
        return new DynamicBytes(bytes);
    }

    byte[] hash(int word) {
        return Arrays.copyOfRange(data, WORD * word, WORD * (word + 1));
    }

    BigInteger big(int word) {
        return new BigInteger(1, hash(word));
    }

    long number(int word) {
        return big(word).longValue();
    }

    String address(int word) {
        return Numeric.toHexString(Arrays.copyOfRange(hash(word), ADDRESS_START, WORD));
    }

    /** The bytes that this word points to. */
    byte[] bytes(int word) {
        int length = (int) number(word) / WORD;
        int start = WORD * (length + 1);
        return Arrays.copyOfRange(data, start, start + (int) number(length));
    }

    /** The words of the array that is a call's one result. */
    IntStream items() {
        return IntStream.range(2, 2 + (int) number(1));
    }
}
