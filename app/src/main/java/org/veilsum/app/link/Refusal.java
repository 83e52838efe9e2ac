package org.veilsum.app.link;

import java.io.IOException;

/** One end will not go on with the other. The reason is for people at both ends, and holds no secret. */
public final class Refusal extends IOException {
    private static final long serialVersionUID = 1;

    public Refusal(String why) {
        super(why);
    }
}
