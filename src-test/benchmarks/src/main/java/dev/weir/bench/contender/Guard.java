package dev.weir.bench.contender;

/** A server's limited methods. Each returns one of the constants, or a refusal's wait in ms. */
public interface Guard {
  long OK = 0;
  long WRONG = -1;

  /** Checks the token, under a lockout per address. */
  long login(Request request);

  /** Spends a budget per operation, device and address. */
  long call(Request request);

  /** Spends one budget that everyone shares. */
  long shared(Request request);
}
