package org.veilsum.app.ledger;

import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.veilsum.crypto.lattice.Parameters;
import org.veilsum.crypto.mask.Mask;
import org.veilsum.crypto.ring.Fields;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.ledger.Archive;
import org.veilsum.protocol.ledger.Commitment;
import org.veilsum.protocol.ledger.Entry;
import org.veilsum.protocol.ledger.Part;
import org.veilsum.protocol.ledger.Post;
import org.web3j.crypto.Hash;

/** A deployed contract whose parties a test plays by hand. Uploads are random bytes, as ciphertexts are to the chain. */
final class Staged implements Archive {
    static final BigInteger BOND = BigInteger.TEN.pow(18);
    static final BigInteger DEPOSIT = BOND.divide(BigInteger.TEN);
    static final Duration WINDOW = Duration.ofHours(1);

    /** Three published chunks and five of bulk. Half of all random fields exceed the modulus. */
    static final List<Fields> SMALL =
            List.of(new Fields(128, 50, (1L << 49) + 9), new Fields(10, 23, 0), Mask.fields(300));

    final Wallet lead;
    final List<Wallet> wallets;
    final Charter charter;
    final StudyRecord record;
    final ChainLedger coordinator;
    private final Random random = new Random(7);
    private final Map<String, byte[]> kept = new HashMap<>();

    /** Each of {@code others} is one more site, which has no wallet. */
    Staged(Anvil anvil, int sites, String... others) throws Abort {
        lead = anvil.wallet();
        wallets = Stream.generate(anvil::wallet).limit(sites).toList();
        List<String> accounts = Stream.concat(wallets.stream().map(Wallet::address), Stream.of(others))
                .toList();
        charter = new Charter(Hash.sha3(lead.address()), lead.address(), accounts, 3, BOND, WINDOW);
        coordinator = ChainLedger.find(anvil.node(), lead, charter, ChainLedger.deploy(lead, charter));
        record = coordinator.studyRecord();
    }

    static List<Fields> hybrid(int values) {
        return runs(Parameters.forKeys().fields(Mask.KEY_LENGTH), values);
    }

    static List<Fields> direct() {
        return runs(Parameters.forVectors().fields(Parameters.forVectors().valuesPerBlock()), 0);
    }

    private static List<Fields> runs(List<Fields> ciphertext, int masked) {
        List<Fields> runs = new ArrayList<>(ciphertext);
        runs.add(Mask.fields(masked));
        return runs;
    }

    ChainLedger site(int place) {
        return new ChainLedger(record, wallets.get(place));
    }

    byte[] random(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    Entry entry(List<Fields> runs) {
        return new Entry(charter.termsDigest(), random(32), runs);
    }

    /** Has the first sites record uploads, and returns what an honest coordinator would commit to. */
    Commitment uploaded(List<Fields> runs, int sites) throws Abort {
        Entry entry = entry(runs);
        SortedMap<Integer, Post> posts = new TreeMap<>();
        Part.Total ciphertexts = entry.published().total();
        Part.Total vectors = entry.bulk().total();
        for (int site = 0; site < sites; site++) {
            byte[] bulk = random(entry.bulk().bytes(Part.Kind.UPLOAD));
            Post post = post(entry, site, random(entry.published().bytes(Part.Kind.UPLOAD)), bulk);
            site(site).record(entry, post);
            posts.put(site, post);
            ciphertexts.add(post.published());
            vectors.add(bulk);
        }
        return new Commitment(entry, 0, random(32), posts, post(entry, SUM, ciphertexts.sum(), vectors.sum()));
    }

    Commitment committed() throws Abort {
        Commitment honest = uploaded(SMALL, wallets.size());
        coordinator.commit(honest);
        return honest;
    }

    /** The same with one bit of the sum changed: in the last field of the ciphertext, or of the masked vector. */
    Commitment altered(Commitment honest, boolean inBulk) {
        byte[] published = honest.sum().published().clone();
        byte[] bulk = read(honest.entry(), SUM).clone();
        byte[] target = inBulk ? bulk : published;
        target[target.length - 1] ^= 1;
        return withSum(honest, post(honest.entry(), SUM, published, bulk));
    }

    static Commitment withSum(Commitment honest, Post sum) {
        return new Commitment(honest.entry(), honest.position(), honest.manifest(), honest.uploads(), sum);
    }

    private Post post(Entry entry, int owner, byte[] published, byte[] bulk) {
        keep(entry, owner, bulk);
        return new Post(published, entry.bulk().root(bulk, Uploads.kind(owner)));
    }

    @Override
    public void keep(Entry entry, int owner, byte[] bulk) {
        kept.put(HexFormat.of().formatHex(entry.id()) + owner, bulk);
    }

    @Override
    public byte[] read(Entry entry, int owner) {
        return kept.get(HexFormat.of().formatHex(entry.id()) + owner);
    }
}
