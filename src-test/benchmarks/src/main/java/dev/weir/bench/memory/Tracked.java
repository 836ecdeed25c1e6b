package dev.weir.bench.memory;

import dev.weir.bench.contender.Callers;
import dev.weir.bench.contender.Form;
import dev.weir.bench.contender.Guard;

/** Why a caller is remembered. */
enum Tracked {
  FAILURE("one failure", true, Form.IPV4_TEXT),
  FAILURE_IPV6("one failure, IPv6", true, Form.IPV6_TEXT),
  WINDOW("one open window", false, Form.IPV4_TEXT);

  final String title;
  final boolean isFailure;
  final Form form;

  Tracked(String title, boolean isFailure, Form form) {
    this.title = title;
    this.isFailure = isFailure;
    this.form = form;
  }

  long call(Guard guard, Callers callers, int number) {
    return isFailure ? guard.login(callers.wrongLogin(number)) : guard.call(callers.write(number));
  }
}
