package com.example.routes.quarkus;

import com.example.routes.common.Meter;
import com.example.routes.common.Site;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.annotations.QuarkusMain;
import io.quarkus.security.Authenticated;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.config.ConfigProvider;

/** Quarkus with SmallRye JWT: a page that needs a token, and one that does not. */
@Path("/")
public class QuarkusApp {
  /** Quarkus runs this once it listens. */
  @QuarkusMain
  public static class Main implements QuarkusApplication {
    @Override
    public int run(String... args) {
      Meter.start();
      Site.announce(ConfigProvider.getConfig().getValue("quarkus.http.port", Integer.class));
      Quarkus.waitForExit();
      return 0;
    }
  }

  @GET
  @Path("user/x")
  @Authenticated
  public String user() {
    return "user";
  }

  @GET
  @Path("anyone/x")
  public String anyone() {
    return "anyone";
  }
}
