package org.veilsum.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium from the PATH, which can reach only files and loopback. */
public final class Browser implements AutoCloseable {
    private final ChromeDriver driver;

    public Browser() {
        var options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--window-size=1000,1000");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability(ChromeOptions.LOGGING_PREFS, Map.of(LogType.BROWSER, "ALL"));
        var service = new ChromeDriverService.Builder()
                .usingDriverExecutable(onPath("chromedriver"))
                .withTimeout(Duration.ofMinutes(2))
                .build();
        driver = new ChromeDriver(service, options);
        driver.manage().timeouts().implicitlyWait(Duration.ofMinutes(1));
    }

    private static File onPath(String program) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new AssertionError(program + " is not on the PATH"))
                .toFile();
    }

    public void open(String url) {
        driver.get("about:blank");
        // Reading the console empties it of the last page's complaints.
        driver.manage().logs().get(LogType.BROWSER);
        driver.get(url);
    }

    /** Waits until the page has something that the CSS selector matches. */
    public void await(String selector) {
        driver.findElement(By.cssSelector(selector));
    }

    /** The visible text of each element that the selector matches now, read in one step since a live page is replaced. */
    public List<String> texts(String selector) {
        String script = "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
                + ".map(e => e.textContent.trim())";
        return ((List<?>) evaluate(script, selector))
                .stream().map(String::valueOf).toList();
    }

    public Object evaluate(String script, Object... arguments) {
        return Objects.requireNonNull(driver.executeScript(script, arguments));
    }

    /** Lays pages out for "print" or for the "screen", so many pixels wide. */
    public void emulate(String media, int width) {
        driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", media));
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 1000, "deviceScaleFactor", 1, "mobile", false));
    }

    /** Nothing sticks out sideways, and the console has no complaint, such as of a blocked resource or a bad coordinate. */
    public void assertTidy() {
        assertThat((List<?>) evaluate("return [...document.querySelectorAll('html, .table')]"
                        + ".filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.innerText.slice(0, 60))"))
                .isEmpty();
        assertThat(driver.manage().logs().get(LogType.BROWSER).getAll())
                .noneMatch(entry -> entry.getLevel().intValue() >= Level.WARNING.intValue());
    }

    @Override
    public void close() {
        driver.quit();
    }
}
