package dev.weir.demo;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.mindrot.jbcrypt.BCrypt;

/** A login as most applications write it. No config file names it. */
final class ConsoleLogin {
  /** The demo's one user. A real application would read a costlier hash from its database. */
  private static final Map<String, String> HASHES =
      Map.of("alice", BCrypt.hashpw("correct horse", BCrypt.gensalt(4)));

  private ConsoleLogin() {}

  static void serve(Exchange exchange) {
    JsonNode login = Json.parse(exchange.body());
    String hash = HASHES.get(login.path("user").asText());
    boolean isRight = hash != null && BCrypt.checkpw(login.path("password").asText(), hash);
    exchange.sendJson(isRight ? 200 : 401, Json.object().put("ok", isRight));
  }
}
