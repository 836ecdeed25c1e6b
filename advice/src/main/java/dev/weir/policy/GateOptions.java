package dev.weir.policy;

/**
 * What a binding says of all its attempts.
 *
 * @param hasCredential whether it asks for the guard
 * @param code whether its credential is a one-time code
 * @param judges whether it gives a verdict of its own, rather than leave that to those inside it
 * @param endsLater whether its verdict may come after the call has returned, on any thread
 */
public record GateOptions(
    boolean hasCredential,
    boolean guessable,
    boolean code,
    boolean mayWait,
    boolean judges,
    boolean endsLater) {
  static final GateOptions NONE = new GateOptions(false, false, false, false, false, false);
}
