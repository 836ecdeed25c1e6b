package dev.weir.bench.load;

import dev.weir.bench.report.Figures;
import dev.weir.bench.server.Application;
import dev.weir.bench.server.Server;
import dev.weir.bench.server.Setup;
import dev.weir.harness.Http;
import java.util.List;

/** Compares a quota with a claim, a plan and a cost on Spring Boot with the Bucket4j starter's. */
record Quota(Pace pace, int count, Figures figures) {
  private static final String TITLE = "Quota on Spring Boot, CPU time added to a request";
  private static final String PAGE = "/quota/page";
  private static final int FREE_CALLS = 2;

  void measure() {
    Load paying =
        Load.of(
            PAGE,
            Load.Answers.SUCCESSES,
            Load.REGULARS,
            number -> Load.regular(number) + " Bearer user" + number + ".pro");
    Sets sets = new Sets();
    Sets.forEach(
        count,
        Application.SHOP,
        List.of(Setup.NOTHING, Setup.WEIR_QUOTA, Setup.BUCKET4J_QUOTA),
        servers -> {
          // Before the warm-up, so that a rival which does not limit wastes no run.
          servers.forEach(Quota::requireLimited);
          sets.add(pace.compare(TITLE, servers, server -> paying));
        });
    AddedTime.report(TITLE, sets, Setup.WEIR_QUOTA, Setup.BUCKET4J_QUOTA, figures);
  }

  /** Errors cost nothing, the free plan ends for each user apart, and the paid one counts on. */
  private static void requireLimited(Server server) {
    boolean limits = server.setup() != Setup.NOTHING;
    for (String token : List.of("ann.free", "bob.free", "eve.pro")) {
      Http user = server.from(Load.regular(0)).header("Authorization", "Bearer " + token);
      for (int i = 0; i < FREE_CALLS; i++) {
        server.require(500, user.get("/quota/broken").status());
        server.require(200, user.get(PAGE).status());
      }
      server.require(limits && token.endsWith("free") ? 429 : 200, user.get(PAGE).status());
    }
    Http payer = server.from(Load.regular(0)).header("Authorization", "Bearer eve.pro");
    if (limits && remaining(server, payer) - remaining(server, payer) != 1) {
      throw new IllegalStateException(server.setup() + " does not count the paid plan");
    }
  }

  private static long remaining(Server server, Http user) {
    return Long.parseLong(user.get(PAGE).header(server.setup().remainingHeader()));
  }
}
