package dev.weir.bench.contender;

/**
 * A server's limited methods. Each returns one of the constants, or a refusal's wait in ms. A
 * contender has those that its library can do.
 */
public interface Guard {
  long OK = 0;
  long WRONG = -1;

  /** Checks the token, under a lockout per address. */
  default long login(Request request) {
    throw new UnsupportedOperationException("login");
  }

  /** Checks an account's password, under the guard. */
  default long signIn(Request request) {
    throw new UnsupportedOperationException("signIn");
  }

  /** Spends a budget per operation, device and address. */
  default long call(Request request) {
    throw new UnsupportedOperationException("call");
  }

  /** Spends one budget that everyone shares. */
  default long shared(Request request) {
    throw new UnsupportedOperationException("shared");
  }

  /** Holds one of its address's few places while it runs. */
  default long export(Request request) {
    throw new UnsupportedOperationException("export");
  }
}
