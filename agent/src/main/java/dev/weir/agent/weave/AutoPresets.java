package dev.weir.agent.weave;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;

/** Logs what {@code presets: "auto"} has found. Its bindings say nothing one by one. */
public final class AutoPresets {
  /** A host's presets arrive one by one as it starts, and are to share a line. */
  private static final long SETTLING_NANOS = TimeUnit.SECONDS.toNanos(3);

  private final Logger log;
  private final Set<String> announced = new HashSet<>();
  private List<String> applying = List.of();
  private long changedNanos;

  public AutoPresets(Logger log) {
    this.log = log;
  }

  /**
   * Says what is new, once it has settled.
   *
   * @param isLast whether there will be no later poll to wait for
   */
  public synchronized void poll(List<WovenBinding> bindings, boolean isLast) {
    look(bindings);
    boolean hasSettled = System.nanoTime() - changedNanos >= SETTLING_NANOS;
    if ((hasSettled || isLast) && announced.addAll(applying)) {
      log.info(
          "presets woven: {} (the server may log users in elsewhere; status shows what each has seen)",
          String.join(", ", applying));
    }
  }

  private void look(List<WovenBinding> bindings) {
    List<String> woven = new ArrayList<>();
    for (PresetState preset : PresetState.allOf(bindings)) {
      if (!preset.isAutomatic() || preset.isDormant()) {
        continue;
      }
      String failure = preset.failure();
      if (failure != null && announced.add(failure)) {
        log.warn("{}", failure);
      } else if (failure == null && preset.isWoven()) {
        woven.add(preset.name());
      }
    }
    if (!woven.equals(applying)) {
      applying = woven;
      changedNanos = System.nanoTime();
    }
  }
}
