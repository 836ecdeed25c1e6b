package dev.weir.binding;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slf4j.Logger;

/**
 * The places at which a password was found wrong outside every gate, each with its fix.
 *
 * <p>Any client can add one, so they are warnings that fail no probe, and few are kept.
 */
public final class UnguardedLogins {
  private static final int MOST_PLACES = 8;
  private static final int MOST_SEGMENTS = 6;
  private static final Pattern METHOD = Pattern.compile("GET|POST|PUT|PATCH|DELETE");

  /** Any other segment may be an id, a secret or an injection, and is shown as a wildcard. */
  private static final Pattern WORD = Pattern.compile("|[A-Z]?([a-z._-][A-Z]?){1,24}\\d?");

  private final Logger log;
  private final Set<String> warnings = new LinkedHashSet<>();

  UnguardedLogins(Logger log) {
    this.log = log;
  }

  public synchronized List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** A new config may guard them. Those that it does not will be noticed again. */
  public synchronized void forget() {
    warnings.clear();
  }

  /**
   * @param request its method, a space and its path, as the client sent them
   * @param password some applications take it in the path
   */
  void noteRequest(String request, String password) {
    String[] parts = request.split(" /?", 2);
    String method = METHOD.matcher(parts[0]).matches() ? parts[0] + " " : "";
    String[] segments = parts[1].split("/+", MOST_SEGMENTS + 1);
    StringBuilder route = new StringBuilder(method);
    for (int i = 0; i < segments.length; i++) {
      boolean isPlain = WORD.matcher(segments[i]).matches() && !segments[i].equals(password);
      route.append('/').append(i == MOST_SEGMENTS ? "**" : isPlain ? segments[i] : "*");
    }
    add("at " + route, route.toString());
  }

  /** Some servers do not tell which request a thread serves. The code that called tells as much. */
  void noteCallerOf(Class<?> check) {
    String library =
        Arrays.stream(check.getPackageName().split("\\."))
            .limit(3)
            .collect(Collectors.joining("."));
    String caller =
        Arrays.stream(new Throwable().getStackTrace())
            .map(frame -> frame.getClassName() + "#" + frame.getMethodName())
            .dropWhile(method -> !method.startsWith(library))
            .filter(method -> !method.startsWith(library))
            .findFirst()
            .orElse(check.getName());
    add("in " + caller, "POST /login");
  }

  private synchronized void add(String place, String route) {
    // A GET has no form, so its password is in a Basic header.
    String rest =
        route.startsWith("GET ")
            ? "right: 'status != 401'"
            : "account: 'username', credential: 'password', right: 200";
    String warning =
        "passwords are checked %s outside any gate, so guesses there are not limited. Adapt this to the login, and add it to the config: logins: [{ route: '%s', %s }]"
            .formatted(place, route, rest);
    if (warnings.size() < MOST_PLACES && warnings.add(warning)) {
      log.warn("{}", warning);
    }
  }
}
