package dev.weir.bench.calls;

import static dev.weir.bench.calls.Variant.ADDRESS_ONLY;
import static dev.weir.bench.calls.Variant.BASE;
import static dev.weir.bench.calls.Variant.IPV6;
import static dev.weir.bench.calls.Variant.IPV6_TWO_THREADS;
import static dev.weir.bench.calls.Variant.MILLION_CALLERS;
import static dev.weir.bench.calls.Variant.ONE_CALLER;
import static dev.weir.bench.calls.Variant.PROXY;
import static dev.weir.bench.calls.Variant.TEN_TIMES;
import static dev.weir.bench.calls.Variant.TWO_THREADS;

import dev.weir.bench.contender.Callers;
import dev.weir.bench.contender.Contender;
import dev.weir.bench.contender.Guard;
import dev.weir.bench.contender.Host;
import dev.weir.bench.contender.Request;
import java.util.List;

/** What is asked of a limiter, and the variants that a run measures unless it is told others. */
public enum Job {
  LOGIN("Right login, unguarded", BASE),
  GUARDED_LOGIN("Right login, guarded, repeated within a minute", BASE, TWO_THREADS),
  RETURNING_LOGIN("Right login, guarded, no repeat", BASE),
  REFUSED_LOGIN("Refused login, guarded", BASE, TWO_THREADS),
  FLOOD_LOGIN("Flood of wrong logins, unguarded", BASE, TWO_THREADS, IPV6, IPV6_TWO_THREADS),
  GUARDED_FLOOD("Flood of wrong logins, guarded", BASE, TWO_THREADS, IPV6, IPV6_TWO_THREADS),
  BUDGET("Keyed budget, admitted", BASE, ADDRESS_ONLY, IPV6, PROXY),
  REFUSAL("Keyed budget, refused", BASE, ADDRESS_ONLY),
  FLOOD_BUDGET("Flood of a budget", BASE, ADDRESS_ONLY, TWO_THREADS),
  QUOTA("Monthly quota with plans and overrides", BASE, TEN_TIMES),
  CONCURRENCY("Concurrency limit", BASE, TWO_THREADS),
  SHARED("One shared bucket"),
  OFF_LOGIN("Mode off, login"),
  OFF_BUDGET("Mode off, budget"),
  UNCOVERED("Uncovered RPC");

  final String title;
  final List<Variant> usual;

  Job(String title, Variant... usual) {
    this.title = title;
    this.usual = List.of(usual);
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
      case GUARDED_LOGIN, REFUSED_LOGIN -> new Steps(Callers::rightSignIn, Guard::signIn);
      case RETURNING_LOGIN -> new Steps(Callers::returningSignIn, Guard::signIn);
      case FLOOD_LOGIN -> new Steps(Callers::wrongLogin, Guard::login);
      case GUARDED_FLOOD -> new Steps(Callers::wrongSignIn, Guard::signIn);
      case BUDGET, REFUSAL, FLOOD_BUDGET, OFF_BUDGET -> new Steps(Callers::write, Guard::call);
      case QUOTA -> new Steps(Callers::subscriber, (host, call) -> ((Host) host).quota(call));
      case CONCURRENCY -> new Steps(Callers::rightLogin, Guard::export);
      case SHARED -> new Steps(Callers::rightLogin, Guard::shared);
      case UNCOVERED -> new Steps(Callers::read, (host, rpc) -> ((Host) host).dispatch(rpc));
    };
  }

  /** All the variants in which it can be measured. */
  List<Variant> variants() {
    return switch (this) {
      case LOGIN, BUDGET, CONCURRENCY -> List.of(Variant.values());
      case GUARDED_LOGIN -> List.of(BASE, TWO_THREADS, ONE_CALLER, IPV6, PROXY);
      case REFUSAL -> List.of(BASE, ADDRESS_ONLY, TWO_THREADS, ONE_CALLER, MILLION_CALLERS);
      case RETURNING_LOGIN, REFUSED_LOGIN, FLOOD_LOGIN, GUARDED_FLOOD, FLOOD_BUDGET -> usual;
      case QUOTA -> List.of(BASE, TEN_TIMES, TWO_THREADS);
      case SHARED, OFF_LOGIN, OFF_BUDGET, UNCOVERED -> List.of(BASE, TWO_THREADS);
    };
  }

  /** Those besides Weir that can do it. */
  List<Contender> others() {
    return switch (this) {
      case LOGIN, FLOOD_LOGIN ->
          List.of(Contender.BUCKET4J, Contender.RESILIENCE4J, Contender.FLOOR);
      case GUARDED_LOGIN, RETURNING_LOGIN, REFUSED_LOGIN, GUARDED_FLOOD ->
          List.of(Contender.LIBRARIES);
      case BUDGET, REFUSAL, FLOOD_BUDGET, SHARED ->
          List.of(Contender.BUCKET4J, Contender.RESILIENCE4J, Contender.SENTINEL, Contender.FLOOR);
      case CONCURRENCY -> List.of(Contender.BULKHEAD);
      case QUOTA, OFF_LOGIN, OFF_BUDGET, UNCOVERED -> List.of();
    };
  }

  /** How many times faster than the best peer Weir should be, or zero for no target. */
  double speedup(Variant variant) {
    if (!usual.contains(variant)) {
      return 0;
    }
    return switch (this) {
      case FLOOD_BUDGET, FLOOD_LOGIN -> 4;
      case BUDGET -> variant == BASE || variant == ADDRESS_ONLY ? 3 : 2;
      case GUARDED_FLOOD, REFUSAL -> 2;
      case CONCURRENCY -> 1.5;
      case GUARDED_LOGIN, RETURNING_LOGIN, REFUSED_LOGIN -> 1;
      default -> 0;
    };
  }

  /** The job whose unguarded calls cost the same. */
  Job baseline() {
    return switch (this) {
      case OFF_LOGIN -> LOGIN;
      case REFUSED_LOGIN -> GUARDED_LOGIN;
      case REFUSAL, OFF_BUDGET, UNCOVERED -> BUDGET;
      default -> this;
    };
  }

  /** That of the outcome which each of its calls must have. */
  int sign() {
    return switch (this) {
      case REFUSAL, REFUSED_LOGIN -> 1;
      case FLOOD_LOGIN, GUARDED_FLOOD -> -1;
      default -> 0;
    };
  }

  boolean isFlood() {
    return this == FLOOD_BUDGET || this == FLOOD_LOGIN || this == GUARDED_FLOOD;
  }

  boolean isOff() {
    return this == OFF_LOGIN || this == OFF_BUDGET;
  }
}
