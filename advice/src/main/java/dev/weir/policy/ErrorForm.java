package dev.weir.policy;

import dev.weir.config.ErrorTemplate;

/** The errors of lockouts. */
final class ErrorForm {
  static final ErrorTemplate AUTH = ErrorTemplate.AUTH;
  static final ErrorTemplate HOOKS = ErrorTemplate.HOOKS;

  private ErrorForm() {}
}
