package dev.weir.servers;

import dev.weir.harness.Ports;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/**
 * What {@code logins} does on a server that wraps an HTTP stack in layers of its own. The
 * application compares a form's password by hand, and answers 200 or 401.
 */
public abstract class LoginRouteContract extends ServerContract {
  private static final String CONFIG =
      """
      { presets: 'auto', gateway: { trustedProxies: ['127.0.0.1'] },
        logins: [{ route: 'POST /door*', account: 'username', credential: 'password', right: 200 }] }
      """;

  private final int port = Ports.free();
  private final List<String> doors;
  private Directory directory;
  private RunningProcess server;

  protected LoginRouteContract(String... doors) {
    this.doors = List.of(doors);
  }

  /** The directory serves only the application's other logins. */
  protected abstract RunningProcess start(Path config, int port, Directory directory)
      throws Exception;

  @BeforeAll
  void startServer() throws Exception {
    directory = new Directory();
    server = start(Scratch.file("weir.json", CONFIG), port, directory);
  }

  @AfterAll
  void stopDirectory() {
    directory.close();
  }

  @Override
  protected RunningProcess server() {
    return server;
  }

  @Override
  protected List<Route> routes() {
    return doors.stream()
        .map(door -> Route.form(port, door, "username=%s&password=%s", 200, 401))
        .toList();
  }
}
