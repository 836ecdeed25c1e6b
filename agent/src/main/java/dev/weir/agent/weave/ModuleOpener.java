package dev.weir.agent.weave;

import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Opens a class's package to Weir's private loader alone; the host's code gains no access. */
public record ModuleOpener(Instrumentation instrumentation) implements Consumer<Class<?>> {
  @Override
  public void accept(Class<?> type) {
    Module weir = ModuleOpener.class.getModule();
    if (!type.getModule().isOpen(type.getPackageName(), weir)) {
      instrumentation.redefineModule(
          type.getModule(),
          Set.of(),
          Map.of(),
          Map.of(type.getPackageName(), Set.of(weir)),
          Set.of(),
          Map.of());
    }
  }
}
