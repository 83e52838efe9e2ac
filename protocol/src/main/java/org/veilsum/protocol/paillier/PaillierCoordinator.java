package org.veilsum.protocol.paillier;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.paillier.Partial;
import org.veilsum.crypto.paillier.PublicKey;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Hub;
import org.veilsum.protocol.round.CoordinatorTurn;
import org.veilsum.protocol.round.Protocol;

/** The coordinator: multiplies the ciphertexts, and asks no more sites to decrypt than it must. */
final class PaillierCoordinator implements Protocol.CoordinatorRole {
    private final Deal deal;
    private final PublicKey key;

    PaillierCoordinator(Deal deal) {
        this.deal = deal;
        this.key = deal.key();
    }

    @Override
    public Optional<int[]> sum(CoordinatorTurn turn) throws Abort {
        Steps steps = new Steps(deal, turn.shape());
        List<BigInteger[]> ciphertexts =
                List.copyOf(turn.collect(steps.upload(), steps::statement).values());
        BigInteger[] product = key.modulus().multiply(ciphertexts.toArray(BigInteger[][]::new));

        turn.agree(deal.digest());

        SortedMap<PartyId, Partial> partials = new TreeMap<>();
        while (true) {
            topUp(turn, steps, ciphertexts, partials);
            Map<Integer, Partial> byHolder = new HashMap<>();
            partials.forEach((site, partial) -> byHolder.put(turn.terms().number(site), partial));
            try {
                BigInteger[] blocks = Partial.combine(key, product, byHolder);
                return Optional.of(steps.slots().unpack(blocks, turn.shape().length()));
            } catch (Malformed e) {
                if (!dropUnproved(turn, product, partials)) {
                    throw Abort.malformed("opening the sum", e);
                }
            }
        }
    }

    /** Asks further sites until there are as many partials as the threshold. A site that fails leaves the turn. */
    private static void topUp(
            CoordinatorTurn turn, Steps steps, List<BigInteger[]> ciphertexts, SortedMap<PartyId, Partial> partials)
            throws Abort {
        int threshold = turn.terms().threshold();
        while (partials.size() < threshold) {
            List<PartyId> asked = turn.sites().stream()
                    .filter(site -> !partials.containsKey(site))
                    .limit(threshold - partials.size())
                    .toList();
            if (asked.isEmpty()) {
                Hub.require(steps.partial().name(), turn.terms().sites(), partials.keySet(), threshold);
            }
            turn.channel().send(steps.ciphertexts(ciphertexts.size()), asked, ciphertexts);
            partials.putAll(turn.channel().gather(steps.partial(), asked, 0));
        }
    }

    /** Names and leaves out each site whose proof fails, and says whether there was one. */
    private boolean dropUnproved(CoordinatorTurn turn, BigInteger[] product, SortedMap<PartyId, Partial> partials) {
        byte[] context = turn.manifest().digest(turn.context());
        List<PartyId> wrong = partials.entrySet().stream()
                .filter(entry -> !entry.getValue().isProved(key, turn.terms().number(entry.getKey()), product, context))
                .map(Map.Entry::getKey)
                .toList();
        for (PartyId site : wrong) {
            turn.channel().exclude(site, "its partial decryption is wrong");
            partials.remove(site);
        }
        return !wrong.isEmpty();
    }
}
