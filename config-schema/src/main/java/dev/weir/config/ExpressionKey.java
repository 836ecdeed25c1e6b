package dev.weir.config;

/** The keys of a binding that hold one expression. */
public enum ExpressionKey {
  WHEN("when"),
  ADDRESS("address"),
  HEADER("header"),
  USER("user"),
  DEVICE("device"),
  TENANT("tenant"),
  OPERATION("operation"),
  INSTANCE("instance"),

  QUOTA("quota"),
  PLAN("plan"),
  COST("cost"),
  ACCOUNT("account"),
  HASH("hash"),
  NEW_PASSWORD("newPassword"),
  CREDENTIAL("credential"),
  BROWSER("browser"),
  WRONG("wrong"),
  RIGHT("right"),
  NEUTRAL("neutral"),
  AWAIT("await"),
  WATCH("watch"),
  ATTEMPT("attempt"),
  DEFER("defer"),
  RESUME_ON("resumeOn"),
  RUN("run");

  private final String key;

  ExpressionKey(String key) {
    this.key = key;
  }

  /** The spelling in a config file. */
  public String key() {
    return key;
  }

  /** Whether it is evaluated for its effect, and so may be several statements. */
  public boolean takesStatements() {
    return this == QUOTA || this == RUN;
  }

  /** Whether its expression must give true, false or null. */
  public boolean isCondition() {
    return this == WHEN || this == WRONG || this == RIGHT || this == NEUTRAL;
  }
}
