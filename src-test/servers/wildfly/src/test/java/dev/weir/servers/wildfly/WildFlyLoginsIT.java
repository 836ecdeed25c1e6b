package dev.weir.servers.wildfly;

import dev.weir.harness.RunningProcess;
import dev.weir.servers.Directory;
import dev.weir.servers.LoginRouteContract;
import java.nio.file.Path;

class WildFlyLoginsIT extends LoginRouteContract {
  WildFlyLoginsIT() {
    super("/own/door.jsp");
  }

  @Override
  protected RunningProcess start(Path config, int port, Directory directory) throws Exception {
    return WildFlyServer.start(config, port, directory);
  }
}
