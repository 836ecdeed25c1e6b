package dev.weir.agent.weave;

import dev.weir.jdk.Jdk;
import java.lang.instrument.Instrumentation;
import java.util.function.Consumer;

/** Lets expressions reach the members of a package that is closed. */
public record ModuleOpener(Instrumentation instrumentation) implements Consumer<Class<?>> {
  @Override
  public void accept(Class<?> type) {
    Jdk.open(type, instrumentation);
  }
}
