package dev.weir.bench.startup;

import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import java.util.List;

/** What {@link OneCall} is started with. */
enum Agent {
  NONE,
  WEIR,
  /** Looks for every preset's library in each class that loads, and finds none. */
  WEIR_WITHOUT_FILE,
  OPENTELEMETRY;

  private static final String TARGET = "src-test/benchmarks/target/";

  private static final String WEIR_CONFIG =
      """
      { bindings: [
        { method: "dev.weir.bench.startup.OneCall.Login#check", limit: "auth",
          address: "$0", wrong: "!result", right: "result", refuse: "return false" },
      ] }
      """;

  /** With no exporter and no cloud detector, it dials nothing. */
  private static final String[] OPENTELEMETRY_OFFLINE = {
    "-Dotel.traces.exporter=none",
    "-Dotel.metrics.exporter=none",
    "-Dotel.logs.exporter=none",
    "-Dotel.resource.providers.aws.enabled=false",
    "-Dotel.resource.providers.azure.enabled=false",
    "-Dotel.resource.providers.gcp.enabled=false"
  };

  /** From the launch to the return of the first call, so that no agent's shutdown counts. */
  double millisToFirstCall() {
    Jvm jvm = jvm();
    long launched = System.currentTimeMillis();
    Exit exit = jvm.run().requireSuccess();
    List<String> lines = exit.out().lines().toList();
    boolean refused = lines.contains("refused");
    boolean traced = exit.err().contains("opentelemetry-javaagent - version");
    if (refused != (this == WEIR) || traced != (this == OPENTELEMETRY)) {
      throw new IllegalStateException("Not a run with agent " + this + ":\n" + exit.output());
    }
    return Long.parseLong(lines.get(0)) - launched;
  }

  private Jvm jvm() {
    Jvm jvm =
        Jvm.mainClass(OneCall.class.getName(), Project.file(TARGET + "classes"))
            .withoutQuickStart();
    return switch (this) {
      case NONE -> jvm;
      case WEIR -> jvm.agentConfig(WEIR_CONFIG);
      case WEIR_WITHOUT_FILE -> jvm.agentWithoutArgument();
      case OPENTELEMETRY ->
          jvm.options("-javaagent:" + Project.file(TARGET + "opentelemetry-javaagent.jar"))
              .options(OPENTELEMETRY_OFFLINE);
    };
  }
}
