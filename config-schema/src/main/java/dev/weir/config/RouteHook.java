package dev.weir.config;

import java.util.List;
import java.util.Map;

/** A method of an HTTP stack at which the limits that have routes see each request. */
public record RouteHook(Step step, Map<Term, Text> terms) {
  /** Whether its class shows that a server is in use. An end's class may serve other purposes. */
  boolean showsServer() {
    return step == Step.START || step == Step.ARRIVAL;
  }

  /** Where a hook stands in a request's life. */
  public enum Step {
    /** Does nothing. Its class loads before any request, which shows that the stack is in use. */
    START(),
    /** The request has its path, and has not been authenticated. */
    ARRIVAL(
        Term.ID,
        Term.METHOD,
        Term.PATH,
        Term.PEER,
        Term.HEADERS,
        Term.HEADER,
        Term.RESPONSE_HEADER,
        Term.SET_HEADER,
        Term.REFUSAL_TYPE,
        Term.STATUS),
    /** Authentication is over, and the application's handler is next. */
    HANDLER(
        Term.ID, Term.USER, Term.HEADERS, Term.RESPONSE_HEADER, Term.SET_HEADER, Term.REFUSAL_TYPE),
    /** The headers are about to be sent, by a stack that clears them on an error. */
    COMMIT(Term.ID, Term.RESPONSE_HEADER, Term.SET_HEADER),
    /** The response has ended in some way. */
    END(Term.ID, Term.RESPONSE_HEADER, Term.STATUS);

    @SuppressWarnings("ImmutableEnumChecker") // List.of is.
    private final List<Term> needs;

    Step(Term... needs) {
      this.needs = List.of(needs);
    }

    List<Term> needs() {
      return needs;
    }

    boolean refuses() {
      return this == ARRIVAL || this == HANDLER;
    }
  }

  /**
   * What a hook can ask of its call. It takes the stack's word for those that it does not write.
   */
  public enum Term {
    WHEN("when", "", ""),
    /** An object that is the same at each hook of one request. */
    ID("id", "http.id", ""),
    METHOD("httpMethod", "http.method", ""),
    PATH("path", "http.path", ""),
    PEER("peer", "http.peer", ""),
    HEADERS("headers", "http.headers(name)", "name"),
    HEADER("header", "http.header(name)", "name"),
    /** Under {@link #WATCH}, {@code result} is what that has awaited. */
    USER("user", "http.user", "result"),
    RESPONSE_HEADER("responseHeader", "http.responseHeader(response, name)", "name"),
    SET_HEADER("setHeader", "http.setHeader(response, name, value)", "name value"),
    REFUSAL_TYPE("refusalType", "http.pageTypeOr('application/problem+json')", ""),
    STATUS("status", "http.status(response)", ""),
    /** Registers {@code report} for the response's end, where no hook stands there. */
    ON_END("onEnd", "", "report"),
    /** Replaces a lazy result with one that calls {@code report}. */
    WATCH("watch", "", "result report");

    final String key;
    final String usual;
    private final String variables;

    Term(String key, String usual, String variables) {
      this.key = key;
      this.usual = usual;
      this.variables = variables;
    }

    /** The variables that it has beside the call's own. */
    public List<String> variables() {
      return variables.isEmpty() ? List.of() : List.of(variables.split(" "));
    }

    /** The spelling in a stack's file. */
    public String key() {
      return key;
    }
  }
}
