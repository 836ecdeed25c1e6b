package dev.weir.limit.lockout;

/**
 * The browser that a login comes from.
 *
 * @param id text that only this browser knows
 * @param sentBack whether the client has shown that it keeps the id. One that was only just made
 *     for it is familiar all the same, but has less room.
 */
public record Browser(String id, boolean sentBack) {
  /** The id is as good as a credential, so it must not reach a log. */
  @Override
  public String toString() {
    return "browser";
  }
}
