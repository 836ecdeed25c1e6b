package dev.weir.bench.calls;

import dev.weir.bench.contender.Form;

/** The base case, and the cases that differ from it. */
public enum Variant {
  BASE("base", 1, 8_000, Form.IPV4_TEXT),
  TWO_THREADS("2 threads", 2, 8_000, Form.IPV4_TEXT),
  ADDRESS_ONLY("per address alone", 1, 4_096, Form.IPV4_TEXT),
  ONE_CALLER("1 caller", 1, 1, Form.IPV4_TEXT),
  TEN_TIMES("ten times the size", 1, 80_000, Form.IPV4_TEXT),
  MILLION_CALLERS("1,000,000 callers", 1, 1_000_000, Form.IPV4_TEXT),
  IPV6("IPv6", 1, 8_000, Form.IPV6_TEXT),
  IPV6_TWO_THREADS("IPv6, 2 threads", 2, 8_000, Form.IPV6_TEXT),
  PORT("with a port", 1, 8_000, Form.IPV4_TEXT_WITH_PORT),
  SOCKET("socket address", 1, 8_000, Form.IPV4_SOCKET),
  SOCKET_IPV6("IPv6 socket address", 1, 8_000, Form.IPV6_SOCKET),
  PROXY("behind proxies", 1, 8_000, Form.PROXIED);

  final String title;
  final int threads;
  final int callers;
  final Form form;

  Variant(String title, int threads, int callers, Form form) {
    this.title = title;
    this.threads = threads;
    this.callers = callers;
    this.form = form;
  }
}
