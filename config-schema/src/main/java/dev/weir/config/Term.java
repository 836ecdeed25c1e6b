package dev.weir.config;

/**
 * What a stack's file says of its requests. A term stands in the file's {@code accessors}, or in a
 * hook if it differs there. It is an expression, or a list of statements that ends in one.
 *
 * <p>Beside {@code this, $0...}, it can use {@code request}, {@code response}, {@code call} (a
 * {@code HostCall}), {@code name} and {@code value}. One that answers gives the method's result.
 */
public enum Term {
  REQUEST("request"),
  RESPONSE("response"),
  /** An object that is the same at each hook of one request, and is no other open request's. */
  ID("id"),
  METHOD("httpMethod"),
  /** The path inside the application. */
  PATH("path"),
  /** The path that routes are matched against. */
  ROUTED("routed"),
  /** Another path under which the host may serve the request, or null. */
  HANDLER_PATH("handlerPath"),
  /** The path as the client spelt it. */
  SENT_PATH("sentPath"),

  /** If it is false, the hook does nothing. */
  WHEN("when"),
  /** Chooses among the hooks that have a {@code protocol}. */
  PROTOCOL("spoken"),
  QUERY("query"),
  PEER("peer"),
  /** Whether it has come over TLS, as far as the host knows. */
  SECURE("secure"),
  /** All lines of the header {@code name}. */
  HEADERS("headers"),
  HEADER_NAMES("headerNames"),
  USER("user"),
  /** The attribute {@code name} of a session that exists already. */
  SESSION("session"),
  /** The claim {@code name} of a token that the server has checked. */
  CLAIM("claim"),

  /** Adds what has come to {@code call.body()}. True if it should be tried again at once. */
  READ_BODY("readBody"),
  /** Answers for now, and calls the method again when more of the body has come. */
  AWAIT_BODY("awaitBody"),
  /** Answers for now, and calls the method again when the future {@code call.turn()} is done. */
  AWAIT_TURN("awaitTurn"),
  /** Answers for now, tells {@code call.signIn} the user, and calls the method again. */
  AWAIT_USER("awaitUser"),
  /** True where a thread may wait, for lack of an {@link #AWAIT_TURN}. */
  MAY_BLOCK("mayBlock"),
  /** The {@code call} of the hook that has carried the thread's request, or null. */
  CARRIED("carried"),
  /** Runs before the method of a hook that reads or carries. */
  BEFORE("before"),
  /** Answers in place of the method of a hook that reads, or whose status is an argument. */
  INSTEAD("instead"),
  /** If it is false, {@link #INSTEAD} does not apply, and the method runs. */
  SKIPS("skips"),

  /** Answers with {@code value.status()} and {@code value.body()}. The headers are set already. */
  ANSWER("answer"),
  STATUS("status"),
  SET_STATUS("setStatus"),
  RESPONSE_HEADERS("responseHeaders"),
  SET_HEADER("setHeader"),
  ADD_HEADER("addHeader"),
  /** The wait that {@code http.markRefused} has noted on the request, or null. */
  REFUSED_FOR("refusedFor"),
  /** Whether the host has seen the client go, and so may have left the status as it was. */
  HAS_GONE("hasGone"),
  /** The length that the response declares, where that is no header yet. */
  LENGTH("length"),
  /** How many bytes a write sends. */
  COUNT("count"),
  /** Those bytes: a {@code byte[]}, a {@code ByteBuffer} or an array of them. */
  DATA("data"),
  /** Whether nothing follows them. */
  LAST("last"),

  /** Has the host call {@code call.done()} at the request's end, where no hook stands there. */
  ON_END("onEnd"),
  /** Replaces the lazy result {@code value} with one that calls {@code call.done()} at its end. */
  WATCH("watch");

  /** So many of the first terms keep their value during a call, and are evaluated once. */
  @SuppressWarnings("EnumOrdinal")
  public static final int FIXED = SENT_PATH.ordinal() + 1;

  private final String key;

  Term(String key) {
    this.key = key;
  }

  public boolean isPath() {
    return this == PATH || this == ROUTED || this == HANDLER_PATH;
  }

  /** The spelling in a stack's file. */
  public String key() {
    return key;
  }
}
