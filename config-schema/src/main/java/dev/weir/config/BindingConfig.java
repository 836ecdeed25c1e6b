package dev.weir.config;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code bindings}, with its defaults filled in.
 *
 * @param preset the preset that it came from, or null for the user's own
 * @param imports the imports of the file that it was written in
 * @param limit null for a binding that remembers
 * @param scope empty unless the limit is a lockout
 * @param operations globs for the operations that spend the budget; empty for all of them
 * @param refuse statements; empty for the default refusal
 * @param mayWait false if an attempt that finds no free permit is to be refused at once
 * @param guessable false for a credential that is too long to guess, such as a signed token
 * @param code whether the credential is a one-time code
 * @param hostLock for a report that the host's own lock turned a login away, what to do about it
 * @param hook null unless an HTTP stack sees its requests there
 */
public record BindingConfig(
    MethodPattern method,
    @Nullable String preset,
    List<String> imports,
    @Nullable String limit,
    String scope,
    Map<ExpressionKey, Text> expressions,
    List<String> operations,
    List<Text> refuse,
    Map<String, Text> remember,
    boolean gate,
    boolean mayWait,
    boolean guessable,
    boolean code,
    boolean optional,
    @Nullable String hostLock,
    @Nullable Hook hook) {
  static BindingConfig of(MethodPattern method, Hook hook) {
    return new BindingConfig(
        method,
        Stacks.PRESET,
        List.of(),
        null,
        "",
        Map.of(),
        List.of(),
        List.of(),
        Map.of(),
        /* gate= */ true,
        /* mayWait= */ false,
        /* guessable= */ true,
        /* code= */ false,
        /* optional= */ true,
        /* hostLock= */ null,
        hook);
  }

  /** Whether it can refuse a call, as one that only remembers or reports cannot. */
  public boolean isGate() {
    return limit != null && gate;
  }

  /** Whether its account is a stored hash, and its caller that of the thread's request. */
  public boolean isPasswordCheck() {
    return expressions.containsKey(ExpressionKey.HASH);
  }

  /** Whether an HTTP stack brought it. Most of those never meet their class, which is no news. */
  public boolean isOfStack() {
    return Stacks.PRESET.equals(preset);
  }

  /** Whether meeting its class means that "routes" or "logins" have met a server. */
  public boolean serves(String feature) {
    return hook != null && hook.serves().contains(feature);
  }

  /** All its expressions and statements. */
  List<String> sources() {
    List<String> sources = new ArrayList<>();
    Collection<Text> terms = hook == null ? List.of() : hook.terms().values();
    for (Collection<Text> texts : List.of(expressions.values(), refuse, remember.values(), terms)) {
      for (Text text : texts) {
        sources.add(text.value());
      }
    }
    return sources;
  }
}
