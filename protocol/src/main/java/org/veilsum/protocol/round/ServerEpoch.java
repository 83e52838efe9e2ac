package org.veilsum.protocol.round;

import java.util.Arrays;
import org.veilsum.crypto.Prg;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Terms;
import org.veilsum.protocol.channel.Spoke;

/** The helper's or the enclave's view of an epoch. It has checked the sites against its own roster. */
public final class ServerEpoch extends Epoch {
    private final Spoke channel;

    private ServerEpoch(Spoke channel, Terms terms, Protocol protocol, Members members) {
        super(terms, protocol, members);
        this.channel = channel;
    }

    public static ServerEpoch join(Spoke channel, Terms terms, Protocol protocol) throws Abort {
        byte[] nonce = Prg.freshSeed();
        channel.send(NONCE, nonce);
        Members members = channel.receive(MEMBERS);
        members.verify(terms, channel.exchange());
        Abort.check(Arrays.equals(members.nonce(), nonce), "the coordinator replayed an earlier key set-up");
        return new ServerEpoch(channel, terms, protocol, members);
    }

    public Spoke channel() {
        return channel;
    }
}
