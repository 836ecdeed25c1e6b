package dev.weir.http.fields;

/** Weir and the application might read a request differently. The message never quotes it. */
public final class UnreadableException extends Exception {
  private static final long serialVersionUID = 1L;

  UnreadableException(String reason) {
    // Any client can cause one, so it has no stack trace to pay for.
    super(reason, null, false, false);
  }

  public static void require(boolean holds, String otherwise) throws UnreadableException {
    if (!holds) {
      throw new UnreadableException(otherwise);
    }
  }
}
