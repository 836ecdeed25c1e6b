package dev.weir.servers.trino;

import dev.weir.harness.RunningProcess;
import dev.weir.servers.DirectoryContract;
import dev.weir.servers.Route;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;

class TrinoIT extends DirectoryContract {
  private Coordinator trino;

  @BeforeAll
  void start() throws IOException {
    trino = new Coordinator(config(), Coordinator.ldap(directory));
  }

  @Override
  protected RunningProcess server() {
    return trino.process;
  }

  @Override
  protected List<Route> routes() {
    return new Logins(trino).routes();
  }
}
