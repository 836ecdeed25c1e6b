package dev.weir.binding;

import static dev.weir.binding.Rig.PEER;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Bindings without a limit. */
class RememberingTest {
  private static final String EXCUSABLE =
      "check limit: 'three', address: '$0', wrong: \"!result && !noted($2, 'outage')\"";

  @Test
  void aNoteIsAboutOneObjectAndNotItsEqual() {
    Rig rig = new Rig(EXCUSABLE, "tell run: \"note($2, 'outage', thrown != null ? true : null)\"");
    String request = "request";
    Supplier<Object> outage = () -> Integer.valueOf("down");

    rig.call("tell", PEER, "x", request, outage);
    rig.call("check", PEER, "x", request, () -> false);
    rig.call("check", PEER, "x", new String(request), () -> false);

    assertThat(rig.attemptsLeft()).isEqualTo(2);
  }

  @Test
  void nullErasesANote() {
    Rig rig = new Rig(EXCUSABLE, "tell run: \"note($2, 'outage', result)\"");
    Object request = new Object();

    rig.call("tell", PEER, "x", request, () -> true);
    rig.call("tell", PEER, "x", request, () -> null);
    rig.call("check", PEER, "x", request, () -> false);

    assertThat(rig.attemptsLeft()).isEqualTo(2);
  }

  @Test
  void whatNeedsNoOutcomeRunsBeforeTheMethod() {
    Rig rig = new Rig("tell run: '$2.append(1)'", "tell run: '$2.append(result)'");
    StringBuilder order = new StringBuilder();

    rig.call("tell", PEER, "x", order, () -> order.append(2).length() + 1);

    assertThat(order).hasToString("123");
  }

  @Test
  void anExpressionThatFailsLeavesTheCallAlone() {
    Rig rig = new Rig("tell run: '$0.missing'", "tell run: 'result.missing'");

    assertThat(rig.call("tell", "x", () -> "served")).isEqualTo("served");
    assertThat(rig.bindings).allMatch(binding -> binding.faults().count() == 1);
  }

  @Test
  void aBindingMayOnlyAnswerTheRefusalsInsideIt() {
    Rig rig =
        new Rig("number refuse: 'return 429'", "inner limit: 'three', address: '$0', wrong: true");
    Supplier<Object> request = () -> rig.nested("inner", null, null, () -> 401);

    assertThat(IntStream.range(0, 4).mapToObj(i -> rig.call("number", "x", request)))
        .containsExactly(401, 401, 401, 429);
  }
}
