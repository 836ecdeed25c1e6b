package dev.weir.routes;

import dev.weir.harness.Jvm;
import org.junit.jupiter.api.Nested;

class LedgerIT {
  @Nested
  class SpringMvc extends LedgerContract {
    SpringMvc() {
      super(
          Jvm.jar(Site.jar("spring")).options("-Dspring.profiles.active=ledger"),
          "/app",
          "model",
          "bean",
          "param",
          "json");
    }
  }

  @Nested
  class Vertx extends LedgerContract {
    Vertx() {
      super(
          Jvm.mainClass("com.example.routes.vertx.VertxLedger", Site.jar("vertx")),
          "",
          "param",
          "form",
          "json");
    }
  }
}
