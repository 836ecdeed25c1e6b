package dev.weir.presets.plain;

import dev.weir.presets.TiersContract;
import java.io.IOException;

class VertxTiersIT extends TiersContract {
  VertxTiersIT() throws IOException {
    super(PlainHosts.jvm("vertx"));
  }
}
