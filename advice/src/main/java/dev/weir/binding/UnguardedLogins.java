package dev.weir.binding;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;

/**
 * The methods in which a password was found wrong outside every gate and request.
 *
 * <p>Any client can add one, so they are warnings that fail no probe, and few are kept.
 */
public final class UnguardedLogins {
  private static final int MOST_PLACES = 8;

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

  synchronized void noteCallerOf(Class<?> check) {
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
    String warning =
        "passwords are checked in %s outside any request that Weir can follow, so guesses there are not limited. Adapt this to the login, and add it to the config: logins: [{ route: 'POST /login', account: 'username', credential: 'password', right: 200 }]"
            .formatted(caller);
    if (warnings.size() < MOST_PLACES && warnings.add(warning)) {
      log.warn("{}", warning);
    }
  }
}
