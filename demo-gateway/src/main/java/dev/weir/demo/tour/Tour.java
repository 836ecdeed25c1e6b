package dev.weir.demo.tour;

import java.io.IOException;
import java.util.List;

/** Runs the tour from the project's root. It fails if a limit does not behave as it tells. */
public final class Tour {
  private Tour() {}

  public static void main(String[] args) throws InterruptedException {
    List<String> options = List.of(args);
    if (!List.of("--wait", "--color").containsAll(options)) {
      System.err.println("usage: ./demo [--wait] [--color]");
      System.err.println("  --wait   sit out the 30 s cooldown to see the deferred restart happen");
      System.err.println("  --color  use colors even when the output is not a terminal");
      System.exit(2);
    }
    try {
      run(new Screen(options.contains("--color")), options.contains("--wait"));
    } catch (IOException | IllegalStateException e) {
      System.err.println("The tour stopped: " + e.getMessage());
      System.exit(1);
    }
  }

  private static void run(Screen screen, boolean waitOutCooldown)
      throws IOException, InterruptedException {
    screen.chapter(
        "Weir with no file: a hand-written login is guarded at its password check",
        """
        The demo gateway's console has a login that calls bcrypt, and nothing limits it.
        A hundred addresses guess once each at Alice's password.

          java %s \\
               %s
        """
            .formatted(GatewayProcess.AGENT, GatewayProcess.PROGRAM));
    try (GatewayProcess gateway = new GatewayProcess(screen, GatewayProcess.NO_FILE)) {
      new Chapters(screen, gateway, new Visitor(gateway.awaitBoot())).handWrittenLogin();
    }
    screen.chapter(
        "Weir in five limits",
        """
        The demo gateway has no rate limiter in it. Weir weaves five in as it starts:

          java %s \\
               %s
        """
            .formatted(
                GatewayProcess.AGENT + "=" + GatewayProcess.FIVE_LIMITS, GatewayProcess.PROGRAM));
    try (GatewayProcess gateway = new GatewayProcess(screen, GatewayProcess.FIVE_LIMITS)) {
      Chapters chapters = new Chapters(screen, gateway, new Visitor(gateway.awaitBoot()));
      gateway.showLog();
      chapters.auth();
      chapters.hooks();
      chapters.controlPlane();
      chapters.acpSessions();
      chapters.restart(waitOutCooldown);
    }
    screen.chapter(
        "6. The guard: a botnet is stopped, and the account's owner is not",
        """
        A hundred addresses guess once each at the token of the device "laptop", so a count
        for each address would stop none. The gateway starts again, under %s.
        """
            .formatted(GatewayProcess.GUARD));
    try (GatewayProcess gateway = new GatewayProcess(screen, GatewayProcess.GUARD)) {
      Chapters chapters = new Chapters(screen, gateway, new Visitor(gateway.awaitBoot()));
      chapters.botnet();
      chapters.spray();
      chapters.stolenList();
    }
    screen.chapter(
        "That was all",
        """
        The gateway has been stopped. The numbered chapters came from weir.json and guard.json
        in demo-gateway/, which are written to be copied.
        """);
  }
}
