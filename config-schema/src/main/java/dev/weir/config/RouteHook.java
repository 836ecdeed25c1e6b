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
    /** The host has given the request another method or path, as a form's {@code _method} can. */
    REROUTE(ARRIVAL.needs.toArray(new Term[0])),
    /** Authentication is over, and the application's handler is next. */
    HANDLER(
        Term.ID, Term.USER, Term.HEADERS, Term.RESPONSE_HEADER, Term.SET_HEADER, Term.REFUSAL_TYPE),
    /** A method that works for the request, on another thread than that of its arrival. */
    WORK(Term.ID),
    /** The headers are about to be sent. An error or the application may have changed Weir's. */
    COMMIT(Term.ID, Term.SET_HEADER),
    /** A part of the response is about to be sent. */
    WRITE(Term.ID, Term.BYTES, Term.LENGTH, Term.STATUS),
    /** The rest of the response is about to be sent. */
    LAST_WRITE(Term.ID),
    /** The client has gone, though the application may carry on. */
    HANG_UP(Term.ID),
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

    /** Whether it can be the first step of a request that a limit covers. */
    public boolean admits() {
      return this == ARRIVAL || this == REROUTE;
    }

    public boolean refuses() {
      return admits() || this == HANDLER;
    }

    /** Whether it matters only to concurrency limits. */
    boolean timesPlaces() {
      return this == WORK || this == WRITE || this == LAST_WRITE || this == HANG_UP;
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
    /** The path of a handler that is also given every path that begins with it. */
    HANDLER_PATH("handlerPath", "", ""),
    PEER("peer", "http.peer", ""),
    HEADERS("headers", "http.headers(name)", "name"),
    HEADER("header", "http.header(name)", "name"),
    /** Under {@link #WATCH}, {@code result} is what that has awaited. */
    USER("user", "http.user", "result"),
    RESPONSE_HEADER("responseHeader", "http.responseHeader(response, name)", "name"),
    SET_HEADER("setHeader", "http.setHeader(response, name, value)", "name value"),
    REFUSAL_TYPE("refusalType", "http.pageTypeOr('application/problem+json')", ""),
    STATUS("status", "http.status(response)", ""),
    /** How much of the body a write sends. */
    BYTES("bytes", "0", ""),
    /** The length that the response declares, or null. */
    LENGTH("length", "http.responseHeader(response, 'Content-Length')", ""),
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
