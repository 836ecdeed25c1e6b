package dev.weir.e2e.flood.host;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.function.Predicate;

/** Times calls as ever more callers have failed. Arguments: callers in a stage, stages. */
public final class TimedFlood {
  private static final int BATCHES = 16;
  private static final int WARM_UP_STAGES = 8;
  private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();

  private int unexpected;

  private TimedFlood() {}

  public static void main(String[] args) {
    int perStage = Integer.parseInt(args[0]);
    TimedFlood flood = new TimedFlood();
    String locked = Addresses.bystander(0);
    Door.fail(locked, Door.MAX_ATTEMPTS);
    for (int stage = -WARM_UP_STAGES; stage < Integer.parseInt(args[1]); stage++) {
      Request[] wrong = new Request[perStage];
      Request[] right = new Request[perStage];
      Request[] refused = new Request[perStage];
      for (int i = 0; i < perStage; i++) {
        wrong[i] = new Request(Addresses.v4(Math.max(0, stage) * perStage + i));
        right[i] = new Request(Addresses.bystander(1 + i % 60_000)).right();
        refused[i] = new Request(locked);
      }
      String prefix = stage < 0 ? "warmUp." : "";
      Gauges.tell(prefix + "wrongNanos", flood.time(wrong, Boolean.FALSE::equals));
      Gauges.tell(prefix + "rightNanos", flood.time(right, Boolean.TRUE::equals));
      Gauges.tell(prefix + "refusedNanos", flood.time(refused, answer -> answer == null));
      if (stage < 0) {
        Arrays.stream(wrong).forEach(request -> Door.login(request.right()));
      }
    }
    Gauges.tell("unexpectedAnswers", flood.unexpected);
  }

  /** The median batch's CPU time for a call. */
  private long time(Request[] requests, Predicate<Boolean> expected) {
    int size = requests.length / BATCHES;
    long[] nanos = new long[BATCHES];
    for (int batch = 0; batch < BATCHES; batch++) {
      long start = CLOCK.getCurrentThreadCpuTime();
      for (int i = batch * size; i < (batch + 1) * size; i++) {
        unexpected += expected.test(Door.login(requests[i])) ? 0 : 1;
      }
      nanos[batch] = (CLOCK.getCurrentThreadCpuTime() - start) / size;
    }
    Arrays.sort(nanos);
    return nanos[BATCHES / 2];
  }
}
