package dev.weir.binding;

import dev.weir.expression.Expression;
import dev.weir.expression.Thrown;
import dev.weir.policy.CooldownLimit;
import dev.weir.policy.Refusal;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Turns a refusal into what the woven method returns or throws in place of its body. */
final class Refuser {
  private static final MethodHandle IS_SKIPPED = Handles.find(Refuser.class, "isSkipped");
  private static final MethodHandle UNWRAP = Handles.find(Refuser.class, "unwrap");
  private static final MethodHandle DELIVER = Handles.find(Refuser.class, "deliver");
  private static final MethodHandle OR_DEFAULT = Handles.find(Refuser.class, "orDefault");

  private Refuser() {}

  /**
   * Adds to an exit the case of a gate whose state is an {@code Optional}: the body was skipped.
   */
  static MethodHandle answering(Site site, MethodHandle exit) {
    MethodHandle refused = MethodHandles.filterReturnValue(answer(site), DELIVER.bindTo(site));
    MethodHandle skipped =
        MethodHandles.guardWithTest(
            Handles.leading(Handles.find(Refuser.class, "isStandIn"), refused.type()),
            Handles.leading(Handles.find(Gate.StandIn.class, "value"), refused.type()),
            refused);
    return MethodHandles.guardWithTest(
        Handles.leading(IS_SKIPPED, site.exit),
        MethodHandles.dropArguments(
            MethodHandles.filterArguments(skipped, 0, UNWRAP), 1, Object.class, Object.class),
        exit);
  }

  /** {@code (error, this, $0...)} to a value that the method can return, or a {@link Thrown}. */
  static MethodHandle answer(Site site) {
    MethodHandle refuse = statements(site);
    return Handles.feed(OR_DEFAULT.bindTo(site), refuse, Handles.parameter(0, refuse.type()));
  }

  /** Like {@link #answer}, but {@link Site#FAILED} where that gives the default. */
  static MethodHandle statements(Site site) {
    Expression refuse = site.binding.parsed.refuse();
    if (refuse == null) {
      return Handles.after(1, Handles.constant(Site.FAILED, site.entry));
    }
    return site.value("refuse", refuse, site.parameters("error"), site.returnType.fitting());
  }

  static boolean isSkipped(Object state) {
    return state instanceof Optional;
  }

  static Object unwrap(Optional<?> state) {
    return state.orElseThrow();
  }

  static boolean isStandIn(Object answer) {
    return answer instanceof Gate.StandIn;
  }

  static @Nullable Object orDefault(Site site, @Nullable Object answer, Refusal refusal) {
    if (answer != Site.FAILED) {
      return answer;
    } else if (site.binding.limit instanceof CooldownLimit) {
      // The request is not lost, so there is nothing to throw.
      return site.returnType.zero();
    }
    RefusedException refused = new RefusedException(refusal);
    return site.returnType.takesFuture()
        ? CompletableFuture.failedFuture(refused)
        : new Thrown(refused);
  }

  static @Nullable Object deliver(Site site, @Nullable Object answer) throws Throwable {
    Throwable thrown = answer instanceof Thrown statement ? statement.exception() : null;
    CallStack.current().noteRefusal(site, thrown != null ? thrown : answer);
    return Layer.pass(answer, thrown);
  }
}
