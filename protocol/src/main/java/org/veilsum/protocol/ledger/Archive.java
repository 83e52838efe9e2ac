package org.veilsum.protocol.ledger;

/** The masked vectors behind the roots on the chain, by the site's place in the roster. */
public interface Archive {
    /** Stands for a site's place where the sum is meant. */
    int SUM = -1;

    /** For a party that never has to show a masked vector. */
    Archive NONE = new Archive() {
        @Override
        public void keep(Entry entry, int owner, byte[] bulk) {}

        @Override
        public byte[] read(Entry entry, int owner) {
            throw new IllegalStateException("no masked vectors are kept here");
        }
    };

    /** Returns once the bytes will outlast a crash. */
    void keep(Entry entry, int owner, byte[] bulk);

    byte[] read(Entry entry, int owner);
}
