package dev.weir.policy;

import org.slf4j.Logger;

/** The limits' log. They write to it in the middle of decisions, so it never throws. */
record Warnings(Logger log) {
  void warn(String format, Object... arguments) {
    try {
      log.warn(format, arguments);
    } catch (RuntimeException logFailed) {
      // There is nowhere left to report it, and a slot or a lockout must not be lost over it.
    }
  }
}
