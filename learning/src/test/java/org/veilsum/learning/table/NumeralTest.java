package org.veilsum.learning.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumeralTest {
    private final Numeral numeral = new Numeral();

    @Test
    void roundsAsTheJdkDoesWithEitherMark() {
        Random random = new Random(1);
        for (int i = 0; i < 50_000; i++) {
            BigDecimal number = new BigDecimal(new BigInteger(1 + random.nextInt(90), random), random.nextInt(40) - 5);
            String text = (random.nextBoolean() ? "-" : "") + (i % 2 == 0 ? number.toPlainString() : number.toString());
            assertThat(numeral.read(i % 3 == 0 ? text.replace('.', ',') : text).isNumber())
                    .isTrue();
            assertThat(numeral.value()).as(text).isEqualTo(Double.parseDouble(text) + 0.0);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            +12         | PLAIN              | 12
            −3          | PLAIN              | -3
            1E3         | PLAIN              | 1000
            1 234       | PLAIN              | 1234
            .5          | POINT              | 0.5
            0.123       | POINT              | 0.123
            1234.567    | POINT              | 1234.567
            1,234,567   | POINT              | 1234567
            -1,234.5    | POINT              | -1234.5
            1'234.5     | POINT              | 1234.5
            1.234,5     | COMMA              | 1234.5
            1.234.567   | COMMA              | 1234567
            4,0e-5      | COMMA              | 0.00004
            12.345      | POINT_OR_THOUSANDS | 12.345
            -123,456    | COMMA_OR_THOUSANDS | -123.456
            """)
    void saysHowANumberIsWritten(String text, Numeral.Form form, double value) {
        assertThat(numeral.read(text)).isEqualTo(form);
        assertThat(numeral.value()).isEqualTo(value);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-",
                ".",
                "1e",
                "1e+",
                "1e999",
                "Infinity",
                "0x10",
                "1d",
                "5%",
                "<5",
                "10²",
                "1.2.3",
                "1,23,4",
                "12 34",
                "1.234.5",
                "1.12.2020",
                "120/80",
                "--1"
            })
    void refusesWhatIsNotOneFiniteNumber(String text) {
        assertThat(numeral.read(text)).isEqualTo(Numeral.Form.NOT_A_NUMBER);
    }
}
