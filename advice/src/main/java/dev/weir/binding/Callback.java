package dev.weir.binding;

import dev.weir.limit.lockout.Verdict;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Judges a call's outcome when it comes. It is the {@code report} of a {@code watch}. */
final class Callback
    implements Consumer<@Nullable Object>,
        BiConsumer<@Nullable Object, @Nullable Object>,
        Runnable {
  /** {@code report.cancel}, for the host's signal that nobody waits for the result any more. */
  final Runnable cancel;

  private final CallContext context = new CallContext();
  private final AtomicBoolean heard = new AtomicBoolean();
  private final @Nullable Object refusalInside;
  private final CompiledExpression judge;
  private final @Nullable Object[] call;
  private final Consumer<Verdict> end;
  private final @Nullable BiConsumer<@Nullable Object, @Nullable Throwable> listener;

  Callback(
      CompiledExpression judge,
      Frame frame,
      @Nullable Object[] call,
      Consumer<Verdict> end,
      Runnable cancel) {
    refusalInside = frame.stack.refusedSince(frame) ? frame.stack.lastRefusal() : null;
    listener = frame.outcomeListener;
    this.judge = judge;
    this.call = call;
    this.end = end;
    this.cancel = cancel;
  }

  @Override
  public void run() {
    accept(null, null);
  }

  @Override
  public void accept(@Nullable Object outcome) {
    accept(outcome instanceof Throwable ? null : outcome, outcome);
  }

  @Override
  public void accept(@Nullable Object value, @Nullable Object failure) {
    Throwable thrown = failure instanceof Throwable wrapped ? unwrap(wrapped) : null;
    if (thrown instanceof CancellationException) {
      cancel.run();
    } else {
      ended(value, thrown);
    }
  }

  void ended(@Nullable Object value, @Nullable Throwable failure) {
    Throwable thrown = failure == null ? null : unwrap(failure);
    if (heard.getAndSet(true)) {
      return;
    }
    if (listener != null) {
      context.runRemembering(() -> listener.accept(value, thrown));
    }
    if (thrown != null && Judge.isRefusal(refusalInside, null, thrown)) {
      end.accept(Verdict.NEUTRAL);
    } else {
      context.runRemembering(
          () -> end.accept((Verdict) Objects.requireNonNull(judge.of(call, value, thrown))));
    }
  }

  /** An outcome that cannot be seen must not be a free guess. */
  void fail() {
    if (!heard.getAndSet(true)) {
      end.accept(Verdict.WRONG);
    }
  }

  private static Throwable unwrap(Throwable failure) {
    Throwable cause =
        Judge.findCause(
            failure,
            found ->
                !(found instanceof CompletionException || found instanceof ExecutionException));
    return cause != null ? cause : failure;
  }
}
