package org.veilsum.protocol.twoserver;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.bcp.Ciphertext;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Cores;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.masterkey.Halves;
import org.veilsum.protocol.masterkey.Layout;
import org.veilsum.protocol.round.CoordinatorTurn;
import org.veilsum.protocol.round.Protocol;
import org.veilsum.protocol.round.Signed;

/** The first server: merges and blinds the uploads, and unblinds the helper's answer. It holds no key. */
record Coordinator(Modulus modulus, List<PartyId> sites) implements Protocol.CoordinatorRole {
    @Override
    public Optional<int[]> sum(CoordinatorTurn turn) throws Abort {
        Layout layout = Messages.layout(modulus, turn);
        SortedMap<PartyId, Halves> uploads =
                turn.collect(Messages.upload(layout), upload -> Messages.statement(upload.a()));
        turn.agree(new byte[0]);

        List<BigInteger[]> blinds = Cores.map(layout.chunks(), chunk -> blinds(layout.blocks(chunk)));
        SortedMap<PartyId, Frames> a = new TreeMap<>();
        uploads.forEach((site, upload) -> a.put(site, upload.a()));
        Frames blinded = layout.frames(chunk -> {
            BigInteger[][] b = uploads.values().stream()
                    .map(upload -> layout.elements(upload.b(), chunk))
                    .toArray(BigInteger[][]::new);
            return Ciphertext.plus(modulus, modulus.multiply(b), blinds.get(chunk));
        });
        turn.channel().send(Messages.blinded(layout), PartyId.HELPER, new Messages.Blinded(a, blinded));

        Messages.Answer answer = turn.channel().receive(Messages.answer(layout, sites.size()), PartyId.HELPER);
        for (PartyId site : turn.sites()) {
            Frames b = answer.b().get(sites.indexOf(site));
            Frames unblinded = layout.frames(
                    chunk -> Ciphertext.plus(modulus, layout.elements(b, chunk), negated(blinds.get(chunk))));
            turn.channel()
                    .send(
                            Messages.result(layout),
                            site,
                            new Signed<>(
                                    new Halves(answer.a().message(), unblinded),
                                    answer.a().signature()));
        }
        return Optional.empty();
    }

    /** Uniform in Z_N and new for each block of each attempt, so that what the helper decrypts is uniform too. */
    private BigInteger[] blinds(int blocks) {
        Prg prg = Prg.fresh();
        return Stream.generate(() -> prg.below(modulus.n())).limit(blocks).toArray(BigInteger[]::new);
    }

    private static BigInteger[] negated(BigInteger[] blinds) {
        return Arrays.stream(blinds).map(BigInteger::negate).toArray(BigInteger[]::new);
    }
}
