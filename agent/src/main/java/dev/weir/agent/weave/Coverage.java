package dev.weir.agent.weave;

import dev.weir.agent.weave.WovenBinding.State;
import dev.weir.config.BindingConfig;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;

/** Says what is configured but protects nothing yet. */
public final class Coverage {
  private Coverage() {}

  /** A line for each pending binding of the user's, and one for each preset that has some. */
  static void announcePending(List<WovenBinding> bindings, Logger log) {
    Map<String, Integer> pendingByPreset = new LinkedHashMap<>();
    for (WovenBinding woven : bindings) {
      String preset = woven.binding().config().preset();
      if (woven.state() == State.PENDING && preset == null) {
        woven.announcePending();
      } else if (woven.state() == State.PENDING) {
        pendingByPreset.put(preset, pendingByPreset.getOrDefault(preset, 0) + 1);
      }
    }
    for (Map.Entry<String, Integer> preset : pendingByPreset.entrySet()) {
      log.info(
          "pending preset {}: {} bindings wait for their classes",
          preset.getKey(),
          preset.getValue());
    }
  }

  /** A warning for each preset, and each limit of the user's bindings, that has no woven gate. */
  public static List<String> gaps(List<WovenBinding> bindings) {
    Map<String, Boolean> guarded = new LinkedHashMap<>();
    for (WovenBinding woven : bindings) {
      BindingConfig config = woven.binding().config();
      if (config.limit() != null && config.gate()) {
        String subject =
            config.preset() != null ? "preset " + config.preset() : "limit " + woven.role();
        guarded.merge(subject, woven.state() == State.WOVEN, Boolean::logicalOr);
      }
    }
    List<String> gaps = new ArrayList<>();
    guarded.forEach(
        (subject, isGuarded) -> {
          if (!isGuarded) {
            gaps.add(
                subject
                    + " has no woven binding, so it protects nothing so far. Unless its classes load late, check the names with the check command.");
          }
        });
    return gaps;
  }
}
