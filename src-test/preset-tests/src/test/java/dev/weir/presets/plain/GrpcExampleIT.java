package dev.weir.presets.plain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.presets.StockApplication;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class GrpcExampleIT {
  @Test
  void eachWriteMethodHasABudgetForEachDevice() {
    Path example = Project.file("examples/grpc-control-plane.json");
    try (StockApplication app =
        StockApplication.start(PlainHosts.jvm("grpc").agentConfig(example))) {
      Jvm client =
          Jvm.mainClass("com.example.grpc.AdminClient", PlainHosts.jar("grpc"))
              .args(Integer.toString(app.port()))
              .args("stranger", "PatchConfig", "31")
              .args("laptop", "PatchConfig", "30")
              .args("laptop", "PatchConfig", "1")
              .args("laptop", "GetConfig", "31")
              .args("laptop", "InstallPlugin", "1")
              .args("phone", "PatchConfig", "1");

      assertThat(client.run().requireSuccess().out().lines())
          .satisfiesExactly(
              unknownDevice -> assertThat(unknownDevice).startsWith("UNAUTHENTICATED"),
              lastInBudget -> assertThat(lastInBudget).isEqualTo("OK 30"),
              refused ->
                  assertThat(refused)
                      .matches(
                          "RESOURCE_EXHAUSTED: rate limit exceeded for example.Admin/PatchConfig;"
                              + " retry after \\d+s, pushback \\d+"),
              read -> assertThat(read).isEqualTo("OK 30"),
              otherMethod -> assertThat(otherMethod).isEqualTo("OK 31"),
              otherDevice -> assertThat(otherDevice).isEqualTo("OK 32"));
    }
  }
}
