package org.veilsum.app.roles;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilsum.app.link.Address;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of every party that stays for the whole run. */
final class RunOptions {
    @Option(
            names = "--status",
            paramLabel = "HOST:PORT",
            description =
                    "Where to serve the dashboard, /status, /metrics and /health, with no login. Default: a free port on loopback.")
    private String status = "127.0.0.1:0";

    @Option(
            names = "--give-up",
            paramLabel = "TIME",
            converter = Time.class,
            description = "Exit with status 3 after so long without a sum, such as 90s, 30m or 12h. Default: never.")
    private @Nullable Duration giveUp;

    Address status() {
        return Address.parse(status);
    }

    Optional<Duration> giveUp() {
        return Optional.ofNullable(giveUp);
    }

    /** Reads a length of time. */
    static final class Time implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            if (!text.matches("(?i)\\d{1,6}([hm]|(\\.\\d{1,3})?s)")) {
                throw new TypeConversionException("write a time with its unit, such as 90s, 30m or 12h");
            }
            return Duration.parse("PT" + text);
        }
    }
}
