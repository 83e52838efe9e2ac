package org.veilsum.app.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsum.learning.BadInput;

class AddressTest {
    @ParameterizedTest
    @ValueSource(strings = {"study.example.org:7443", "192.0.2.7:443", "[2001:db8::1]:7443", "0.0.0.0:0"})
    void anAddressIsWrittenAsItWasRead(String text) {
        assertThat(Address.parse(text)).hasToString(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "host", "host:", "host:70000", "https://host:1", "host:1/x", "me@host:1", "::1:80", "a b:1"})
    void anythingElseGetsAnExample(String text) {
        assertThatThrownBy(() -> Address.parse(text))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("HOST:PORT");
    }

    @Test
    void aProxyNeverShowsItsPassword() {
        assertThat(Proxy.parse("http://it:secret@proxy:3128/"))
                .isEqualTo(new Proxy(new Address("proxy", 3128), "it", "secret"))
                .hasToString("proxy:3128");
        for (String bad : new String[] {"socks5://it:secret@proxy:1", "it:secret@proxy", "it:secret 1@proxy:1"}) {
            assertThatThrownBy(() -> Proxy.parse(bad))
                    .isInstanceOf(BadInput.class)
                    .hasMessageNotContaining("secret")
                    .hasNoCause();
        }
    }
}
