package org.veilsum.protocol;

import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A party's role and name. The roles of which a study has one are named after the role. */
public record PartyId(Role role, String name) implements Comparable<PartyId> {
    public static final int MAX_NAME_LENGTH = 64;
    public static final PartyId COORDINATOR = only(Role.COORDINATOR);
    public static final PartyId HELPER = only(Role.HELPER);
    public static final PartyId ENCLAVE = only(Role.ENCLAVE);
    public static final PartyId DEALER = only(Role.DEALER);

    /** What a party does in a study. */
    public enum Role {
        SITE,
        COORDINATOR,
        HELPER,
        ENCLAVE,
        DEALER
    }

    public PartyId {
        if (name.isBlank() || name.length() > MAX_NAME_LENGTH || name.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException(
                    "a site's name has 1 to " + MAX_NAME_LENGTH + " characters, none of them a control character");
        }
    }

    public static PartyId site(String name) {
        return new PartyId(Role.SITE, name);
    }

    private static PartyId only(Role role) {
        return new PartyId(role, role.name().toLowerCase(Locale.ROOT));
    }

    /** The names of these parties as a list in a sentence. */
    public static String names(Collection<PartyId> parties) {
        return String.join(", ", parties.stream().sorted().map(PartyId::name).toList());
    }

    public boolean isSite() {
        return role == Role.SITE;
    }

    @Override
    public int compareTo(PartyId other) {
        return role == other.role ? name.compareTo(other.name) : role.compareTo(other.role);
    }

    // Written out because a record's generated methods are linked at first use, which slows every command's start.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PartyId that && role == that.role && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
