package dev.weir.e2e.operating;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.e2e.demo.DemoGateway;
import dev.weir.e2e.demo.Repeat;
import dev.weir.harness.Eventually;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** From shadow to enforce to detach on the demo gateway, while a signed-in client keeps calling. */
class RolloutIT {
  private static final String GUESSER = "203.0.113.7";

  private final Operator operator = new Operator();
  private final AtomicBoolean finished = new AtomicBoolean();

  @Test
  void operatorNeedsNoRestartAndLosesNoRequest() throws IOException {
    operator.save(inMode("shadow"));
    try (DemoGateway gateway = DemoGateway.start(operator.protect(DemoGateway.jvm()))) {
      CompletableFuture<List<Integer>> load =
          CompletableFuture.supplyAsync(() -> load(gateway), task -> new Thread(task).start());
      try {
        watchInShadow(gateway);
        enforce(gateway);
        changeBindings(gateway);
        unlock(gateway);
        detachAndAttach(gateway);
      } finally {
        finished.set(true);
      }
      assertThat(load.join()).hasSizeGreaterThan(50).containsOnly(200);
      assertThat(Fail2ban.bans(gateway.process().stderr())).containsExactly(GUESSER, GUESSER);
    }
  }

  private void watchInShadow(DemoGateway gateway) {
    assertThat(guess(gateway, 12)).containsOnly(401);
    gateway.process().awaitOutput("event=would-lock caller=" + GUESSER);
    assertThat(operator.run("status", gateway.process().pid()).requireSuccess().out())
        .contains("mode shadow")
        .containsPattern("auth/shared-secret +woven +BearerAuth#admitOperator")
        .containsPattern("auth/shared-secret +shadow +[\\d,]+ +0 +2 +1 ")
        .containsPattern(GUESSER + " +auth/shared-secret +\\dm \\d+s +\\(shadow: not refused\\)");
  }

  private void enforce(DemoGateway gateway) {
    operator.save(inMode("enforce"), gateway.process(), "reloaded");
    assertThat(guess(gateway, 1)).containsOnly(429);

    operator.save(inMode("off").substring(0, 500), gateway.process(), "reload refused");
    assertThat(guess(gateway, 1)).containsOnly(429);
    assertThat(operator.run("status").out())
        .contains("mode enforce", "Error: reload refused", "weir.json:");
  }

  private void changeBindings(DemoGateway gateway) {
    String edited = inMode("enforce").replace("(429, 'rate_limited'", "(503, 'rate_limited'");
    operator.save(edited, gateway.process(), "reloaded");
    assertThat(guess(gateway, 1)).containsOnly(503);
  }

  private void unlock(DemoGateway gateway) {
    assertThat(operator.run("unlock", GUESSER).requireSuccess().out())
        .isEqualTo("Unlocked 203.0.113.7 in auth/shared-secret.\n");
    assertThat(guess(gateway, 11)).startsWith(401).endsWith(401, 503);
    assertThat(operator.run("unlock", "--all").requireSuccess().out())
        .contains("Lockouts ended: 1");
    assertThat(guess(gateway, 1)).containsOnly(401);
    assertThat(gateway.process().stderr()).doesNotContain("WARNING");
  }

  private void detachAndAttach(DemoGateway gateway) {
    operator.run("detach").requireSuccess();
    assertThat(guess(gateway, 15)).containsOnly(401);
    operator.run("attach", gateway.process().pid(), operator.config).requireSuccess();
    assertThat(guess(gateway, 11)).startsWith(401).endsWith(401, 503);
    Eventually.until(
        "the second lockout's line",
        () -> Operator.count(gateway.process().stderr(), "event=lockout") == 2);
  }

  private List<Integer> load(DemoGateway gateway) {
    List<Integer> statuses = new ArrayList<>();
    while (!finished.get()) {
      statuses.add(gateway.client("198.51.100.9").invokeTool(DemoGateway.TOKEN).status());
    }
    return statuses;
  }

  private static List<Integer> guess(DemoGateway gateway, int times) {
    return Repeat.times(times, () -> gateway.client(GUESSER).invokeTool("wrong").status());
  }

  private static String inMode(String mode) {
    return DemoGateway.config(config -> config.put("mode", mode));
  }
}
