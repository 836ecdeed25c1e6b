package dev.weir.bench.guessing;

/** A set of lockout rules, which is shown logins in order of time. */
interface Defence {
  /** Whether the password is checked. If it is, the rules learn the verdict. */
  boolean admits(Login login);
}
