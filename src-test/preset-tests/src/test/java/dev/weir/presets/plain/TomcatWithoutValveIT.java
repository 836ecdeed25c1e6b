package dev.weir.presets.plain;

import dev.weir.harness.Jvm;
import dev.weir.presets.ProxyContract;

class TomcatWithoutValveIT extends ProxyContract {
  @Override
  protected String preset() {
    return "tomcat";
  }

  @Override
  protected Jvm application() {
    return PlainHosts.jvm("tomcat");
  }
}
