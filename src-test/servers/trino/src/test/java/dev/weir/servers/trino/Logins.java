package dev.weir.servers.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import dev.weir.servers.Answer;
import dev.weir.servers.Client;
import dev.weir.servers.Route;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;

/** The ways to give Trino a password. */
record Logins(Coordinator trino) {
  List<Route> routes() {
    return List.of(
        new Route("JDBC", this::jdbc),
        new Route("form", this::form),
        new Route("preview form", this::previewForm));
  }

  private Answer jdbc(Client from, String user, String password) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("user", user);
    settings.setProperty("password", password);
    settings.setProperty("SSL", "true");
    settings.setProperty("SSLVerification", "NONE");
    // The driver takes no space in a header's value.
    settings.setProperty("extraHeaders", "X-Forwarded-For:" + from.forwardedFor().replace(" ", ""));
    String url = "jdbc:trino://127.0.0.1:" + trino.httpsPort;
    try (Connection connection = DriverManager.getConnection(url, settings)) {
      connection.createStatement().execute("RESET SESSION query_max_run_time");
      return Answer.ACCEPTED;
    } catch (SQLException e) {
      String message = e.getMessage() + " " + e.getCause();
      if (message.contains("Authentication failed")) {
        return message.contains(Answer.REASON) ? Answer.REFUSED : Answer.REJECTED;
      }
      assertThat(message).contains("Authentication error");
      return Answer.FAILED;
    }
  }

  private Answer form(Client from, String user, String password) {
    Reply reply = browser(from).postForm("/ui/login", "username=" + user + "&password=" + password);
    if (reply.status() == 303 && reply.applicationCookies().isEmpty()) {
      return Answer.REJECTED;
    }
    return Answer.of(reply, 303, 303);
  }

  private Answer previewForm(Client from, String user, String password) {
    String login = "{\"username\":\"%s\",\"password\":\"%s\"}".formatted(user, password);
    Http json = browser(from).header("Content-Type", "application/json");
    return Answer.of(json.post("/ui/preview/auth/login", login), 204, 403);
  }

  /** Trino takes passwords only over TLS, which here the proxy has ended. */
  private Http browser(Client from) {
    return from.http(trino.httpPort).header("X-Forwarded-Proto", "https");
  }
}
