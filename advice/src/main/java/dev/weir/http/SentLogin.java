package dev.weir.http;

import static dev.weir.http.fields.UnreadableException.require;

import dev.weir.config.LoginConfig;
import dev.weir.config.Value;
import dev.weir.expression.BasicHeader;
import dev.weir.http.fields.UnreadableException;
import dev.weir.limit.lockout.Login;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a request tries at one entry of {@code logins}.
 *
 * @param accounts each that it may name. None if it is to be counted by its address alone.
 * @param doubt why the application may read it in another way, or null
 */
record SentLogin(
    LoginRoute route, List<String> accounts, @Nullable Object credential, @Nullable String doubt) {
  /** No honest request has more readings, and each costs an attempt. */
  private static final int MOST_ACCOUNTS = 6;

  /** Null for a request that is no login. */
  static @Nullable SentLogin read(
      LoginRoute route, Values values, @Nullable String user, HostCall call) {
    LoginConfig config = route.config;
    try {
      if (!route.applies(values) && !values.isAmbiguous()) {
        return null;
      } else if (config.isBasic()) {
        return basic(route, call.header("Authorization"));
      }
      List<String> secrets =
          config.credential() == null ? List.of() : values.of(config.credential());
      if (config.credential() != null && secrets.isEmpty()) {
        return null;
      }
      List<String> accounts =
          config.isForUser() ? Values.linesOf(user) : accounts(config.account(), values);
      // Many handlers take any method. But so may a page that checks nothing, for another site's
      // image.
      String doubt =
          values.isAmbiguous()
              ? "a value twice, spelt otherwise, or out of its place"
              : route.hasMethod(call) ? null : "another method than the route's";
      return new SentLogin(route, accounts, secrets.isEmpty() ? null : secrets.get(0), doubt);
    } catch (UnreadableException e) {
      String doubt = "a request that Weir cannot read: " + e.getMessage();
      return new SentLogin(route, List.of(Login.UNREADABLE), null, doubt);
    }
  }

  private static @Nullable SentLogin basic(LoginRoute route, @Nullable String header)
      throws UnreadableException {
    if (!LoginRoute.isBasic(header)) {
      return null;
    }
    String line = String.valueOf(header);
    String name = BasicHeader.user(line);
    require(!line.contains("\n") && name != null && !name.equals(":"), "a malformed Basic header");
    return new SentLogin(route, List.of(String.valueOf(name)), BasicHeader.password(line), null);
  }

  /** Joins the parts of a name with slashes, in each combination of their readings. */
  private static List<String> accounts(List<Value> parts, Values values)
      throws UnreadableException {
    List<String> names = List.of("");
    boolean isNamed = false;
    for (int i = 0; i < parts.size(); i++) {
      List<String> readings = values.of(parts.get(i));
      isNamed |= !readings.isEmpty();
      List<String> longer = new ArrayList<>();
      for (String reading : readings.isEmpty() ? List.of("") : readings) {
        require(!hasControl(reading), "a control character in the account");
        String part =
            i == parts.size() - 1 ? reading : reading.replace("%", "%25").replace("/", "%2F") + "/";
        for (String start : names) {
          longer.add(start.concat(part));
        }
      }
      require(longer.size() <= MOST_ACCOUNTS, "a value many times");
      names = longer;
    }
    // A client may have moved the name to where only the application looks. It cannot move a
    // session.
    require(isNamed || parts.stream().anyMatch(Value::isLate), "a field is missing");
    return isNamed ? names : List.of();
  }

  /** A server may cut a name off at such a character. */
  private static boolean hasControl(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (name.charAt(i) < ' ' || name.charAt(i) == 0x7f) {
        return true;
      }
    }
    return false;
  }

  @SuppressWarnings({"ReferenceEquality", "StringEquality"}) // No client can send this very string.
  boolean isUnreadable() {
    return !accounts.isEmpty() && accounts.get(0) == Login.UNREADABLE;
  }
}
