package dev.weir.config;

import java.util.Map;

/**
 * A method of an HTTP stack at which {@code logins} see a request, its body or its response. The
 * file {@code logins/common.json} says what its terms mean.
 *
 * @param terms statements by name
 */
public record LoginHook(Step step, Map<String, Text> terms) {
  boolean showsServer() {
    return step == Step.START || step == Step.ARRIVAL;
  }

  /** Where a hook stands in a login's life. */
  public enum Step {
    START,
    ARRIVAL,
    REQUEST,
    GATE,
    RESPONSE
  }
}
