package dev.weir.agent.weave;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;

/** Logs what {@code presets: "auto"} has found. Its bindings say nothing one by one. */
public final class AutoPresets {
  private final Logger log;
  private final Set<String> announced = new HashSet<>();

  public AutoPresets(Logger log) {
    this.log = log;
  }

  /** Says what is new since the last call, so that presets that arrive together share a line. */
  public synchronized void announce(List<WovenBinding> bindings) {
    List<WovenBinding> awake = new ArrayList<>();
    for (WovenBinding woven : bindings) {
      if (woven.isAutomatic() && !woven.isDormant()) {
        awake.add(woven);
      }
    }
    List<String> woven = new ArrayList<>();
    for (PresetState preset : PresetState.allOf(awake)) {
      String failure = preset.failure();
      if (failure != null && announced.add(failure)) {
        log.warn("{}", failure);
      } else if (failure == null && preset.isWoven()) {
        woven.add(preset.name());
      }
    }
    if (announced.addAll(woven)) {
      log.info(
          "presets that apply: {} (status shows which have seen a login)",
          String.join(", ", woven));
    }
  }
}
