package dev.weir.agent.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.policy.Charge;
import dev.weir.policy.Usage;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The fleet's time starts at midnight. */
class SharedQuotaTest extends Fleet {
  private static final int DAY = 86_400;
  private static final String QUOTA =
      "{ kind: 'budget', maxCalls: 5, window: 'day', per: ['device'], plans: { pro: 1000 } }";

  @BeforeEach
  void useAQuota() {
    a = replica("a", "enforce", QUOTA);
    b = replica("b", "enforce", QUOTA);
    c = replica("c", "enforce", QUOTA);
  }

  @Test
  void costsAddUpAndThePlanGoesWithThem() {
    begin(a).settle(300);
    begin(b).settle(400);
    exchange();
    c.receive(a.state());

    for (Replica each : new Replica[] {a, b, c}) {
      Usage usage = each.budget().usageOf("laptop").get(0);
      assertThat(usage.quota().remaining()).isEqualTo(300);
      assertThat(usage.source()).isEqualTo("plan pro");
    }
  }

  @Test
  void callsThatTurnOutFreeCostNothingAnywhere() {
    for (int round = 0; round < 10; round++) {
      Charge here = begin(a);
      Charge there = begin(b);
      begin(a).settle(1);
      exchange();
      here.settle(0);
      there.settle(0);
    }
    exchange();
    assertThat(a.remaining("laptop")).isEqualTo(990);
    assertThat(b.remaining("laptop")).isEqualTo(990);
  }

  @Test
  void clocksThatDifferAtMidnightKeepTheDaysApart() {
    b.wallError = -2000;
    advance(DAY - 10);
    begin(a).settle(900);
    exchange();
    advance(11);
    begin(a).settle(30);
    begin(b).settle(50);
    exchange();
    advance(2);
    a.limits.sweep();
    b.limits.sweep();
    begin(a).settle(30);
    exchange();

    assertThat(a.remaining("laptop")).isEqualTo(940);
    assertThat(b.remaining("laptop")).isEqualTo(940);
  }

  @Test
  void whatIsSpentAfterAnUnlockCountsEverywhere() {
    begin(a).settle(1000);
    exchange();
    advance(1);
    b.budget().unlock("laptop");
    exchange();
    advance(1);
    begin(a).settle(10);
    exchange();
    assertThat(b.remaining("laptop")).isEqualTo(990);
  }

  private static Charge begin(Replica replica) {
    return replica.budget().admit(replica.keyOf("laptop"), null, "pro", true);
  }

  /** Twice, since a key's total follows its calls. */
  private void exchange() {
    for (int i = 0; i < 2; i++) {
      Replica.Sent ofA = a.take();
      b.sendTo(a);
      b.receive(ofA);
    }
  }
}
