package dev.weir.config;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Reads {@code logins}, and rejects those that would guard nothing or judge a page as a login. */
final class LoginsReader {
  static final List<String> KEYS =
      List.of("route", "account", "credential", "code", "when", "right", "wrong", "limit", "scope");

  private LoginsReader() {}

  static List<LoginConfig> read(Section file, Map<String, LimitConfig> limits) {
    List<LoginConfig> logins = new ArrayList<>();
    for (Node item : file.items("logins")) {
      LoginConfig login = login(item, file, limits);
      for (LoginConfig earlier : logins) {
        if (earlier.route().equals(login.route())
            && earlier.account().equals(login.account())
            && Objects.equals(earlier.credential(), login.credential())
            && Objects.equals(earlier.when(), login.when())) {
          throw item.error("an earlier login has this route and these values. Keep one.");
        }
      }
      logins.add(login);
    }
    return List.copyOf(logins);
  }

  private static LoginConfig login(Node item, Section file, Map<String, LimitConfig> limits) {
    Section keys = Section.of(item, KEYS);
    Node route = keys.require("route", "\"POST /login\"");
    Node wrong = keys.get("wrong");
    List<Route> routes = List.of(RoutesReader.route(route));
    List<Value> account = new ArrayList<>();
    Node parts = keys.get("account");
    for (Node part : parts == null ? List.<Node>of() : parts.oneOrMany()) {
      account.add(value(part, routes));
    }
    List<Value> reads = new ArrayList<>(account);
    Node secret = keys.get("credential");
    Value credential = secret == null ? null : value(secret, routes);
    if (credential != null) {
      reads.add(credential);
    }
    Node test = keys.get("when");
    Text when = null;
    if (test != null) {
      when = Value.expand(test, Value.functions(EnumSet.allOf(Value.Kind.class), false), file);
      reads.addAll(Value.readBy(when));
      reads.forEach(value -> value.requireOn(routes, test));
    }
    LoginConfig login =
        new LoginConfig(
            route.string(),
            routes.get(0),
            List.copyOf(account),
            credential,
            keys.bool("code", false),
            when,
            reads.stream().distinct().toList(),
            condition(keys.require("right", "200"), file),
            wrong == null ? null : condition(wrong, file),
            lockout(keys.get("limit"), limits),
            BindingsReader.scope(keys.get("scope")));
    if (login.route().excludes()) {
      throw route.error("a login has one route, which cannot exclude. Remove the \"!\".");
    } else if (!login.isBasic() && login.route().method() == null) {
      throw route.error(
          "showing the login's page would count as a login. Add the method, as in \"POST /login\".");
    } else if (credential != null
        && account.stream()
            .anyMatch(part -> part.toString().equalsIgnoreCase(credential.toString()))) {
      throw item.error("\"account\" and \"credential\" are the same field. Name each one's own.");
    }
    return login;
  }

  private static Value value(Node node, List<Route> routes) {
    Value value =
        Objects.requireNonNullElse(
            Value.parse(node.string()), new Value(Value.Kind.FIELD, node.string()));
    value.requireOn(routes, node);
    return value;
  }

  private static String lockout(@Nullable Node name, Map<String, LimitConfig> limits) {
    List<String> lockouts = new ArrayList<>(limits.keySet());
    lockouts.removeIf(each -> !(limits.get(each) instanceof LimitConfig.Lockout));
    return name == null ? "auth" : name.choice("lockout", lockouts);
  }

  /** A status, or a list of them, is short for the expression that tests for it. */
  private static Text condition(Node node, Section file) {
    if (node.isString() && !node.string().matches("\\d+")) {
      return Value.expand(node, Value.functions(EnumSet.of(Value.Kind.HEADER), true), file);
    }
    StringJoiner any = new StringJoiner(" || ");
    for (Node status : node.oneOrMany()) {
      any.add("status == " + status.number(200, 599));
    }
    if (any.length() == 0) {
      throw node.error("the list is empty. Name a status, as in [200, 204].");
    }
    return new Text(any.toString(), node.at());
  }
}
