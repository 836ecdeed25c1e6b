package dev.weir.bench.calls;

import dev.weir.bench.contender.Callers;
import dev.weir.bench.contender.Contender;
import dev.weir.bench.contender.Guard;
import dev.weir.bench.contender.Proof;
import dev.weir.bench.contender.Request;
import dev.weir.bench.contender.Rules;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.infra.ThreadParams;

/** Makes a request and has a contender decide it. A call with the wrong outcome fails the trial. */
@State(Scope.Benchmark)
public class CallBenchmark {
  /** Callers from here on fill tables; those below are measured. */
  private static final int BYSTANDERS = 1 << 27;

  /** A public server always has some failures on record, so no table is empty. */
  private static final int FAILED_BYSTANDERS = 100;

  @Param public Job job;
  @Param public Variant variant;
  @Param public Contender contender;

  private Rules rules;
  private Guard guard;
  private Callers callers;
  private Job.Maker maker;
  private Job.Call call;
  private int expectedSign;

  /**
   * Takes one thread round the callers. In a flood each has a range of its own, too long to end.
   */
  @State(Scope.Thread)
  public static class Cursor {
    private int first;
    private int end;
    private int next;

    @Setup
    public void place(CallBenchmark trial, ThreadParams thread) {
      boolean flood = trial.job.isFlood();
      int count = flood ? BYSTANDERS : trial.variant.callers;
      int share = count / thread.getThreadCount();
      next = share * thread.getThreadIndex();
      first = flood ? next : 0;
      end = flood ? next + share : count;
    }

    int advance() {
      int number = next;
      next = number + 1 == end ? first : number + 1;
      return number;
    }
  }

  @Setup
  public void prepare() {
    rules = new Scenario(job, variant).rules();
    guard = contender.guard(variant.form, rules);
    callers = new Callers(variant.form, job.isFlood() ? 0 : variant.callers);
    maker = job.steps().maker();
    call = job.steps().call();
    expectedSign = job.sign();
    if (job.isFlood()) {
      for (int i = 0; i < rules.cap(); i++) {
        call.on(guard, maker.request(callers, BYSTANDERS + i));
      }
    } else if (job == Job.LOGIN) {
      for (int i = 0; i < FAILED_BYSTANDERS; i++) {
        guard.login(callers.wrongLogin(BYSTANDERS + i));
      }
    } else if (job == Job.GUARDED_LOGIN || job == Job.RETURNING_LOGIN) {
      for (int i = 0; i < FAILED_BYSTANDERS; i++) {
        guard.signIn(callers.wrongSignIn(BYSTANDERS + i));
      }
      if (job == Job.RETURNING_LOGIN) {
        introduceCallers(Callers::residentSignIn);
      }
      introduceCallers(maker);
    } else if (job == Job.REFUSED_LOGIN) {
      for (int i = 0; i < Rules.MAX_ATTEMPTS; i++) {
        String password = "guess" + i;
        introduceCallers((all, number) -> all.wrongSignIn(number, password));
      }
    } else if (job == Job.BUDGET
        || job == Job.REFUSAL
        || job == Job.QUOTA
        || job == Job.CONCURRENCY) {
      introduceCallers(maker);
    }
  }

  /** Not in the order of the measured calls, which would then walk through memory in a line. */
  private void introduceCallers(Job.Maker first) {
    int[] order = new int[variant.callers];
    Random random = new Random(1);
    for (int i = 0; i < order.length; i++) {
      int other = random.nextInt(i + 1);
      order[i] = order[other];
      order[other] = i;
    }
    for (int number : order) {
      call.on(guard, first.request(callers, number));
    }
  }

  @Benchmark
  public void call(Cursor cursor, Blackhole blackhole) {
    Request request = maker.request(callers, cursor.advance());
    // The request is on the heap for every contender, as it is for the baseline.
    blackhole.consume(request);
    long outcome = call.on(guard, request);
    blackhole.consume(outcome);
    if (Long.signum(outcome) != expectedSign) {
      throw new IllegalStateException(contender + " answered " + outcome + " in " + job);
    }
  }

  @TearDown
  public void prove() {
    Proof.check(contender, guard, variant.form, rules);
  }
}
