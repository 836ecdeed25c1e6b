package dev.weir.presets.operating;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.Scratch;
import dev.weir.harness.WeirCommand;
import dev.weir.presets.Fresh;
import dev.weir.presets.Route;
import dev.weir.presets.StockApplication;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** Attach, shadow, enforce, unlock and detach on Spring Boot, while a user keeps signing in. */
class SpringRolloutIT {
  private static final Route BASIC = Route.basic("/basic/page");
  private static final String GUESSER = "203.0.113.7";

  private final Path config = Scratch.file("weir.json", inMode("shadow"));
  private final String controlFolder = Scratch.directory().toString();
  private final AtomicBoolean finished = new AtomicBoolean();

  @Test
  void operatorNeedsNoRestartAndLosesNoRequest() throws IOException {
    try (StockApplication app = startWithoutWeir()) {
      CompletableFuture<Integer> load =
          CompletableFuture.supplyAsync(() -> load(app), task -> new Thread(task).start());
      try {
        rollOut(app);
      } finally {
        finished.set(true);
      }
      assertThat(load.join()).isGreaterThan(20);
    }
  }

  @Test
  void aLoginThatArrivedBeforeTheAttachGetsInAndCausesNoWarning() throws IOException {
    String form = "username=alice&password=" + Route.passwordOf("alice");
    try (StockApplication app = startWithoutWeir();
        Socket slow = new Socket(InetAddress.getLoopbackAddress(), app.port())) {
      // The first request loads the classes, so that the slow one is soon inside the filters.
      app.local().postForm("/form/login", form);
      slow.getOutputStream().write(formHead(form.length()).getBytes(UTF_8));
      String pid = Long.toString(app.process().pid());

      weir("attach", pid, config.toString());
      slow.getOutputStream().write(form.getBytes(UTF_8));

      assertThat(new String(slow.getInputStream().readAllBytes(), UTF_8))
          .startsWith("HTTP/1.1 302");
      assertThat(weir("status", pid)).doesNotContain("Warning", "Error");
    }
  }

  private static String formHead(int length) {
    return "POST /form/login HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
        + "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: %d\r\n\r\n"
            .formatted(length);
  }

  private StockApplication startWithoutWeir() {
    return StockApplication.start(
        Jvm.jar(Project.file("src-test/hosts/spring/servlet-boot4/target/app.jar"))
            .args("--server.forward-headers-strategy=none")
            .env("WEIR_CONTROL_DIR", controlFolder));
  }

  private void rollOut(StockApplication app) throws IOException {
    String pid = Long.toString(app.process().pid());
    Http guesser = app.local().forwardedFor(GUESSER);

    assertThat(weir("attach", pid, config.toString()))
        .contains("woven")
        .doesNotContain("Warning", "Error");
    BASIC.guess(guesser, Fresh.user(), Route.MAX_ATTEMPTS + 2);
    assertThat(weir("status", pid)).containsPattern(GUESSER + " .*shadow: not refused");

    Files.writeString(config, inMode("enforce"));
    app.process().awaitOutput("mode enforce");
    BASIC.assertLocked(guesser);

    weir("unlock", pid, GUESSER);
    BASIC.assertAdmits(guesser, Fresh.user());
    BASIC.guess(guesser, Fresh.user(), Route.MAX_ATTEMPTS);
    BASIC.assertLocked(guesser);

    weir("detach", pid);
    BASIC.assertAdmits(guesser, Fresh.user());
  }

  private int load(StockApplication app) {
    int logins = 0;
    for (; !finished.get(); logins++) {
      BASIC.assertAdmits(app.local().forwardedFor("198.51.100.9"), "alice");
    }
    return logins;
  }

  private String weir(String... words) {
    return WeirCommand.of(words)
        .env("WEIR_CONTROL_DIR", controlFolder)
        .run()
        .requireSuccess()
        .out();
  }

  private static String inMode(String mode) {
    return "{ mode: '%s', presets: ['spring-security'], gateway: { trustedProxies: ['127.0.0.1'] } }"
        .formatted(mode);
  }
}
