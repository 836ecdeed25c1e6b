package dev.weir.servers.quarkus;

import dev.weir.harness.RunningProcess;
import dev.weir.servers.Directory;
import dev.weir.servers.LoginRouteContract;
import java.nio.file.Path;

class QuarkusLoginsIT extends LoginRouteContract {
  QuarkusLoginsIT() {
    super("/door", "/door-reactive");
  }

  @Override
  protected RunningProcess start(Path config, int port, Directory directory) throws Exception {
    return QuarkusIT.start(config, port, directory);
  }
}
