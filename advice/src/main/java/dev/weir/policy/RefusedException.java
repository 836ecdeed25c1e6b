package dev.weir.policy;

/** The default refusal. It has no stack trace, which a flood would pay for on every call. */
public final class RefusedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public final transient Refusal refusal;

  RefusedException(Refusal refusal) {
    super(refusal.message(), null, true, false);
    this.refusal = refusal;
  }
}
