package dev.weir.bench.load;

import dev.weir.bench.report.Figures;
import dev.weir.bench.report.Samples;
import dev.weir.bench.report.Table;
import dev.weir.bench.server.Application;
import dev.weir.bench.server.Server;
import dev.weir.bench.server.Setup;
import java.util.List;

/** Compares a budget for each address on a Spring Boot route with the Bucket4j starter's. */
record RouteBudget(Pace pace, int count, Figures figures) {
  /** The target: twice the starter's refusals a second. */
  private static final int TIMES_BETTER = 2;

  private static final String ADMITTED = "Route budget on Spring Boot, CPU time added to a request";
  private static final String REFUSED = "Route budget on Spring Boot, refusals a second";
  private static final String SCARCE = "/scarce/page";

  void measure() {
    Load plenty = Load.of("/api/page", Load.Answers.SUCCESSES, Load.REGULARS, Load::regular);
    Sets admitted = new Sets();
    Sets refused = new Sets();
    Sets.forEach(
        count,
        Application.SHOP,
        List.of(Setup.NOTHING, Setup.WEIR_ROUTES, Setup.BUCKET4J_STARTER),
        servers -> {
          admitted.add(pace.compare(ADMITTED, servers, server -> plenty));
          List<Server> limited = servers.stream().filter(s -> s.setup() != Setup.NOTHING).toList();
          refused.add(pace.compare(REFUSED, limited, RouteBudget::spend));
        });
    AddedTime.report(ADMITTED, admitted, Setup.WEIR_ROUTES, Setup.BUCKET4J_STARTER, figures);
    Samples weir = refused.of(Setup.WEIR_ROUTES, Wrk::perSecond);
    Samples starter = refused.of(Setup.BUCKET4J_STARTER, Wrk::perSecond);
    figures.addRatio(
        REFUSED,
        Table.format("%,.0f", weir.mean()),
        Table.format("Bucket4j starter: %,.0f", starter.mean()),
        weir.over(starter),
        TIMES_BETTER);
  }

  /** Also shows that the server counts the measured route, and each address apart. */
  private static Load spend(Server server) {
    String remaining = server.setup().remainingHeader();
    if (!"999999999".equals(server.from("203.0.113.1").get("/api/page").header(remaining))) {
      throw new IllegalStateException(server.setup() + " does not count /api/page");
    }
    for (int number = 0; number < Load.REGULARS; number++) {
      server.require(200, server.from(Load.regular(number)).get(SCARCE).status());
    }
    server.require(429, server.from(Load.regular(0)).get(SCARCE).status());
    return Load.of(SCARCE, Load.Answers.ERRORS, Load.REGULARS, Load::regular);
  }
}
