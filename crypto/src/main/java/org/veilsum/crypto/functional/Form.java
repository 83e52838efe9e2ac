package org.veilsum.crypto.functional;

import java.util.Collection;
import java.util.List;
import org.veilsum.crypto.Malformed;

/**
 * How partial keys are made and used; ciphertexts are the same in both forms. An instance keeps a table of logarithms
 * and belongs to one thread.
 *
 * @param <K> a partial key, decoded and checked
 */
public abstract sealed class Form<K> permits FastForm, PairingForm {
    public abstract int partialKeyBytes();

    public abstract K decodePartialKey(byte[] bytes) throws Malformed;

    /**
     * The sum of the plaintexts, given the partial key of every site whose ciphertext is here.
     *
     * @throws Malformed if a key or ciphertext is wrong or missing, or the sum is out of range
     */
    public abstract int[] decrypt(Labels labels, Layout layout, List<Ciphertext> ciphertexts, Collection<K> partialKeys)
            throws Malformed;

    abstract byte[] partialKey(KeyVector key, ZeroSum zeroSum);
}
