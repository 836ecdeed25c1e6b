package dev.weir.bench.guessing;

/** A set of lockout rules, which is shown logins in order of time. */
interface Defence {
  /** Whether the password is checked. If it is, the rules learn the verdict. */
  boolean admits(Login login);

  /** How many logins it has reported as suspect so far. */
  default long suspectLogins() {
    return 0;
  }
}
