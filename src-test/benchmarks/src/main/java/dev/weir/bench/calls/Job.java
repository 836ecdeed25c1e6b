package dev.weir.bench.calls;

import static dev.weir.bench.calls.Variant.BASE;
import static dev.weir.bench.calls.Variant.IPV6;
import static dev.weir.bench.calls.Variant.MILLION_CALLERS;
import static dev.weir.bench.calls.Variant.ONE_CALLER;
import static dev.weir.bench.calls.Variant.TWO_THREADS;

import dev.weir.bench.contender.Callers;
import dev.weir.bench.contender.Guard;
import dev.weir.bench.contender.Host;
import dev.weir.bench.contender.Request;
import java.util.List;

/** What is asked of a limiter, and the variants in which a full run measures it. */
public enum Job {
  LOGIN("Right login", 1, Variant.values()),
  BUDGET("Keyed budget, admitted", 2, Variant.values()),
  REFUSAL("Keyed refusal", 2, BASE, TWO_THREADS, ONE_CALLER, MILLION_CALLERS),
  FLOOD_BUDGET("Flood, budget", 5, BASE, TWO_THREADS),
  FLOOD_LOGIN("Flood, wrong logins", 5, BASE, TWO_THREADS, IPV6),
  SHARED("One shared bucket", 1, BASE, TWO_THREADS),
  OFF_LOGIN("Mode off, login", 0, BASE, TWO_THREADS),
  OFF_BUDGET("Mode off, budget", 0, BASE, TWO_THREADS),
  UNCOVERED("Uncovered RPC", 0, BASE, TWO_THREADS);

  final String title;

  /** The target: how many times faster than the best peer. Zero for a job that only Weir has. */
  final int speedup;

  final List<Variant> variants;

  Job(String title, int speedup, Variant... variants) {
    this.title = title;
    this.speedup = speedup;
    this.variants = List.of(variants);
  }

  /** One of these is made for a JVM, so that the compiler sees no other job's code. */
  record Steps(Maker maker, Call call) {}

  interface Maker {
    Request request(Callers callers, int number);
  }

  interface Call {
    long on(Guard guard, Request request);
  }

  Steps steps() {
    return switch (this) {
      case LOGIN, OFF_LOGIN -> new Steps(Callers::rightLogin, Guard::login);
      case FLOOD_LOGIN -> new Steps(Callers::wrongLogin, Guard::login);
      case BUDGET, REFUSAL, FLOOD_BUDGET, OFF_BUDGET -> new Steps(Callers::write, Guard::call);
      case SHARED -> new Steps(Callers::rightLogin, Guard::shared);
      case UNCOVERED -> new Steps(Callers::read, (host, rpc) -> ((Host) host).dispatch(rpc));
    };
  }

  /** The job whose unguarded calls cost the same. */
  Job baseline() {
    return switch (this) {
      case OFF_LOGIN -> LOGIN;
      case REFUSAL, OFF_BUDGET, UNCOVERED -> BUDGET;
      default -> this;
    };
  }

  boolean isFlood() {
    return this == FLOOD_BUDGET || this == FLOOD_LOGIN;
  }

  boolean isOff() {
    return this == OFF_LOGIN || this == OFF_BUDGET;
  }

  boolean hasPeers() {
    return speedup > 0;
  }
}
