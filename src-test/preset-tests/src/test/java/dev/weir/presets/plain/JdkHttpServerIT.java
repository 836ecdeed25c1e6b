package dev.weir.presets.plain;

import dev.weir.harness.Jvm;
import dev.weir.presets.PresetContract;
import dev.weir.presets.Route;
import java.util.List;

class JdkHttpServerIT extends PresetContract {
  @Override
  protected String preset() {
    return "jdk-httpserver";
  }

  @Override
  protected Jvm application() {
    return PlainHosts.jvm("jdk-httpserver");
  }

  @Override
  protected List<Route> routes() {
    return List.of(BASIC, Route.basic("/custom/page"));
  }
}
