package dev.weir.agent.inspect;

import dev.weir.binding.ParsedBinding;
import dev.weir.caller.CallerResolver;
import dev.weir.config.BindingConfig;
import dev.weir.config.ConfigException;
import dev.weir.config.WeirConfig;
import dev.weir.http.RequestExpression;
import dev.weir.policy.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What start-up and the check command both validate before they look at any class. */
public final class Syntax {
  private Syntax() {}

  /**
   * Parses a config's address ranges, its logins and these of its bindings, and returns those that
   * are sound.
   */
  public static List<ParsedBinding> parse(
      WeirConfig config, List<BindingConfig> bindings, Consumer<ConfigException> onFault) {
    try {
      new CallerResolver(config.trustedProxies(), false, config.allow(), () -> false, none -> {})
          .denied(config.deny());
      RequestExpression.check(config);
      config.limits().values().forEach(Terms::check);
    } catch (ConfigException e) {
      onFault.accept(e);
    }
    List<ParsedBinding> parsed = new ArrayList<>();
    for (BindingConfig binding : bindings) {
      try {
        parsed.add(new ParsedBinding(binding));
      } catch (ConfigException e) {
        onFault.accept(e);
      }
    }
    return parsed;
  }
}
