package dev.weir.config;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A method of an HTTP stack at which Weir sees a request.
 *
 * @param steps those of its steps that the config needs, in the order in which they are taken
 * @param isAfter whether they are taken once the method has returned, and not before it runs
 * @param terms statements by name: each {@link Term} that it has, and callbacks under other names
 * @param known the {@link Term}s among them
 * @param serves "routes", "logins" or both, if its class shows that their server is in use
 */
public record Hook(
    Place place,
    Set<Step> steps,
    boolean isAfter,
    Map<String, Text> terms,
    Set<Term> known,
    Set<String> serves) {

  /**
   * Where a hook was written. Those of one entry stand for one another, in different versions.
   *
   * @param protocol null if it is for every request of its stack
   * @param isOptional whether some versions do well without it
   */
  public record Place(String stack, int entry, @Nullable String protocol, boolean isOptional) {}

  public boolean has(Term term) {
    return known.contains(term);
  }

  /** Whether a request can first be met here. */
  public boolean opens() {
    return steps.contains(Step.ARRIVAL) || steps.contains(Step.REROUTE);
  }

  /** Whether it is there for password checks to find their request. It then has no other step. */
  public boolean findsRequest() {
    return steps.contains(Step.CARRY) || steps.contains(Step.SERVE);
  }

  /** The steps of a request's life, in their order. */
  public enum Step {
    /** Does nothing. Its class loads before any request, which shows that the stack is in use. */
    START,
    /** The request has its path, and has not been authenticated. */
    ARRIVAL,
    /** The host has given the request another method or path, as a form's {@code _method} can. */
    REROUTE,
    /** Nobody has read the body yet, and the request can be made to wait. */
    BODY,
    /** The host moves the body, so Weir can take it or give back what it holds. */
    READ,
    /** Authentication is over, and the application's handler is next. */
    HANDLER,
    /** A method that works for the request, on another thread than that of its arrival. */
    WORK,
    /** A request that will change threads takes this call with it, for {@link Term#CARRIED}. */
    CARRY,
    /** The application's code runs inside this method, and may check a password. */
    SERVE,
    /** The last moment at which the response's status and headers can be changed. */
    HEADERS,
    /** The status and headers are final, cookies included. */
    COMMIT,
    /** A part of the response's body can be seen. */
    CONTENT,
    /** A part of the response is about to be sent. */
    WRITE,
    /** The client has gone, though the application may carry on. */
    HANG_UP,
    /** The response has ended in some way. */
    END;

    /** The steps that a limit with routes needs. */
    public static Set<Step> of(LimitConfig.Keyed limit) {
      Set<Step> steps = EnumSet.of(START, ARRIVAL, REROUTE, HEADERS, END);
      // A segment names someone whose count a caller who has not signed in must not spend.
      if (limit.per().has(KeyPart.USER)
          || limit.per().values().stream().anyMatch(value -> value.kind() == Value.Kind.PATH)) {
        steps.add(HANDLER);
      }
      limit.reads().forEach(value -> steps.add(value.step()));
      if (steps.contains(BODY)) {
        steps.add(READ);
      }
      Text cost = limit.quota().cost();
      if (cost != null) {
        steps.add(COMMIT);
        if (cost.value().contains("body")) {
          steps.add(CONTENT);
        }
      }
      if (limit instanceof LimitConfig.Concurrency) {
        steps.addAll(EnumSet.of(WORK, WRITE, HANG_UP));
      }
      return steps;
    }

    /** The first at which all that a limit reads is known. */
    public static Step deciding(LimitConfig.Keyed limit) {
      Set<Step> steps = of(limit);
      return steps.contains(HANDLER) ? HANDLER : steps.contains(BODY) ? BODY : ARRIVAL;
    }

    /** The steps that a login by route needs. */
    public static Set<Step> of(LoginConfig login) {
      Set<Step> steps = EnumSet.of(START, ARRIVAL, BODY, HEADERS, COMMIT, END);
      if (login.isLate()) {
        steps.add(HANDLER);
      }
      if (!login.fields().isEmpty()) {
        steps.add(READ);
      }
      if (login.conditions().stream().anyMatch(text -> text.value().contains("body"))) {
        steps.add(CONTENT);
      }
      return steps;
    }
  }
}
