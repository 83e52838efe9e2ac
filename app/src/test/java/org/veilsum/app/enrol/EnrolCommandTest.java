package org.veilsum.app.enrol;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsum.app.roles.Consortium;
import org.veilsum.app.roles.Run;
import org.veilsum.app.store.Document;
import org.veilsum.protocol.PartyId;

class EnrolCommandTest {
    private static final List<String> SITES = List.of("north", "St Mary's", "south");

    @TempDir
    Path root;

    private Consortium all;

    @BeforeEach
    void enrol() throws IOException {
        all = new Consortium(root, SITES);
    }

    @AfterEach
    void stop() {
        all.close();
    }

    private Run pin(String site, Path roster, String fingerprint) {
        return Run.start("enrol", "pin", "--dir", all.dir(site), roster, "--fingerprint", fingerprint);
    }

    @Test
    void privateKeysAreForTheirOwnerAndStayAtHome() throws IOException {
        Path keys = all.dir("north").resolve("keys.json");
        for (Path file : List.of(keys, all.dir("lead").resolve("authority.json"))) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
        }
        Document secrets = Document.read(keys, "keys");
        for (Path sent :
                List.of(all.request("north"), all.roster(), all.dir("north").resolve("audit.log"))) {
            assertThat(sent).content().doesNotContain(secrets.text("secret"), secrets.text("tls_private"));
        }
        String before = Files.readString(keys);
        Run.start("enrol", "request", "--dir", all.dir("north"), "--name", "north")
                .exits(0);
        Run.start("enrol", "request", "--dir", all.dir("north"), "--name", "other")
                .exits(2)
                .says("a folder of its own");
        assertThat(keys).hasContent(before);
        Files.setPosixFilePermissions(keys, PosixFilePermissions.fromString("rw-r--r--"));
        pin("north", all.roster(), all.fingerprint()).exits(2).says("chmod 600");
    }

    @Test
    void rosterIsPinnedOnlyByItsOwnFingerprint() throws IOException {
        String byEar = all.fingerprint()
                .toLowerCase(Locale.ROOT)
                .replace('-', ' ')
                .replace('0', 'o')
                .replace('1', 'l');
        pin("north", all.roster(), byEar).exits(0);
        pin("north", all.roster(), "ABCD").exits(2).says("eight groups");
        Path altered = root.resolve("altered.json");
        Files.writeString(altered, Files.readString(all.roster()).replace("\"south\"", "\"sooth\""));
        pin("north", altered, all.fingerprint()).exits(3).says("does not have that fingerprint");
        pin("north", all.request("north"), all.fingerprint()).exits(2).says("is not a Veilsum roster");
        Files.writeString(altered, Files.readString(all.roster()).replace("\"version\" : 1", "\"version\" : 2"));
        pin("north", altered, all.fingerprint()).exits(2).says("Upgrade Veilsum");
    }

    @Test
    void nobodyTakesAnothersName() throws IOException {
        Run.start("enrol", "request", "--dir", all.dir("second"), "--name", "north")
                .exits(0);
        Run.start("enrol", "sign", "--dir", all.dir("lead"), all.dir("second").resolve("north.request"))
                .exits(2)
                .says("enrolled with other keys");
        pin("second", all.roster(), all.fingerprint()).exits(2).says("gives the name north to other keys");

        Run.start("enrol", "request", "--dir", all.dir("North"), "--name", "North")
                .exits(0);
        Run.start("enrol", "sign", "--dir", all.dir("lead"), all.request("North"))
                .exits(2)
                .says("has the name or a key of north");

        Files.writeString(
                all.request("south"), Files.readString(all.request("south")).replace("\"south\"", "\"hill\""));
        Run.start("enrol", "sign", "--dir", all.dir("lead"), all.request("south"))
                .exits(2)
                .says("was altered");
        Run.start("enrol", "request", "--dir", all.dir("third"), "--name", "../up")
                .exits(2)
                .says("letters and digits");
        assertThat(Roster.in(all.dir("lead")).fingerprint().text()).isEqualTo(all.fingerprint());
    }

    @Test
    void renewingAndRevokingLeaveTheOthersAlone() throws IOException {
        Roster before = Roster.in(all.dir("lead"));
        all.lead("renew");
        assertThat(all.fingerprint()).isEqualTo(before.fingerprint().text());

        Run.start("enrol", "request", "--dir", all.dir("north"), "--name", "north", "--renew")
                .exits(0);
        assertThat(before.lists(Keys.in(all.dir("north")).applicant())).isTrue();
        all.lead("sign", "--replace", all.request("north"));
        all.lead("revoke", "south");
        all.pin(SITES.subList(0, 2));

        Roster after = Roster.in(all.dir("north"));
        Applicant renewed = Keys.in(all.dir("north")).applicant();
        assertThat(List.of(before.lists(renewed), after.lists(renewed))).containsExactly(false, true);
        assertThat(after.lists(before.member(PartyId.site("St Mary's")).party()))
                .isTrue();
        pin("south", all.roster(), all.fingerprint()).exits(2).says("does not list south");
        Run.start("audit", "verify", "--dir", all.dir("north"), "--roster", all.roster())
                .exits(0)
                .says("north is intact");

        Path log = all.dir("north").resolve("audit.log");
        Files.write(log, Files.readAllLines(log).subList(0, 3));
        Run.start("audit", "verify", "--dir", all.dir("north")).exits(3).says("cut short");
    }

    @Test
    void oldRequestsDoNotBringBackRevokedOrReplacedKeys() throws IOException {
        Path replaced = Files.copy(all.request("north"), root.resolve("old.request"));
        Run.start("enrol", "request", "--dir", all.dir("north"), "--name", "north", "--renew")
                .exits(0);
        all.lead("sign", "--replace", all.request("north"));
        all.lead("revoke", "south");

        Run.start("enrol", "sign", "--dir", all.dir("lead"), all.request("north"), all.request("south"), replaced)
                .exits(0)
                .says("keys of south were revoked or replaced")
                .says(all.fingerprint());
        Run.start("enrol", "sign", "--dir", all.dir("lead"), "--replace", replaced)
                .exits(2)
                .says("nothing was signed");

        Run.start("enrol", "request", "--dir", all.dir("south"), "--name", "south", "--renew")
                .exits(0);
        all.lead("sign", all.request("south"));
        all.pin(SITES);
    }
}
