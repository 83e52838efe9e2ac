package org.veilsum.protocol.twoserver;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.bcp.SecretKey;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Cores;
import org.veilsum.protocol.Identity;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.masterkey.Halves;
import org.veilsum.protocol.masterkey.KeySetUp;
import org.veilsum.protocol.masterkey.Layout;
import org.veilsum.protocol.round.Manifest;
import org.veilsum.protocol.round.Protocol;
import org.veilsum.protocol.round.ServerTurn;
import org.veilsum.protocol.round.Signed;

/** The second server: decrypts a blinded sum of just the agreed uploads, and encrypts it to every site. */
record Helper(Identity identity, KeySetUp.ServerKeys keys) implements Protocol.ServerRole {
    @Override
    public void sum(ServerTurn turn) throws Abort {
        Layout layout = Messages.layout(keys.modulus(), turn);
        Manifest manifest = turn.agreed();
        Messages.Blinded blinded = turn.channel().receive(Messages.blinded(layout));
        Abort.check(blinded.a().keySet().equals(manifest.contributors()), "the sum is not over the manifest's sites");
        for (var upload : blinded.a().entrySet()) {
            Abort.check(
                    Arrays.equals(Messages.statement(upload.getValue()), manifest.statement(upload.getKey())),
                    "the upload relayed for " + upload.getKey() + " is not the one it signed");
        }

        List<SecretKey> secrets =
                blinded.a().keySet().stream().map(keys::secret).toList();
        BigInteger[][] sum = new BigInteger[layout.chunks()][];
        try {
            Cores.forEach(layout.chunks(), chunk -> {
                List<BigInteger[]> a = blinded.a().values().stream()
                        .map(frames -> layout.elements(frames, chunk))
                        .toList();
                sum[chunk] = SecretKey.decryptSum(secrets, a, layout.elements(blinded.b(), chunk));
            });
        } catch (Malformed e) {
            throw Abort.malformed("the blinded sum", e);
        }

        List<Halves> encrypted =
                layout.halves(Cores.map(sum.length, chunk -> keys.all().encrypt(sum[chunk], Prg.fresh())));
        Frames a = encrypted.getFirst().a();
        Messages.Answer answer = new Messages.Answer(
                new Signed<>(a, identity.sign(Messages.answerDigest(turn, a))),
                encrypted.stream().map(Halves::b).toList());
        turn.channel().send(Messages.answer(layout, encrypted.size()), answer);
    }
}
