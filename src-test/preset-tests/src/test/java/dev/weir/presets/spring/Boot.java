package dev.weir.presets.spring;

import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import java.util.Locale;

/** The fat jars under {@code src-test/hosts/spring}. */
enum Boot {
  AUTHORIZATION_BOOT4,
  SERVLET_BOOT2,
  SERVLET_BOOT3,
  SERVLET_BOOT4,
  SERVLET_JETTY,
  GATEWAY_BOOT3,
  GATEWAY_BOOT4;

  String preset() {
    return name().startsWith("GATEWAY") ? "spring-webflux" : "spring-security";
  }

  /** The application with this {@code server.forward-headers-strategy}. */
  Jvm forwarding(String strategy) {
    String module = name().toLowerCase(Locale.ROOT).replace('_', '-');
    Jvm jvm = Jvm.jar(Project.file("src-test/hosts/spring/" + module + "/target/app.jar"));
    if (this == GATEWAY_BOOT3) {
      // With or without an agent, Reactor Netty 1.2.18 at times stops reading a reused connection:
      // https://github.com/reactor/reactor-netty/issues/4361
      jvm.args("--server.netty.max-keep-alive-requests=1");
    }
    return jvm.args("--server.forward-headers-strategy=" + strategy);
  }
}
