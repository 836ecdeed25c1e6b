package dev.weir.agent.status;

import dev.weir.agent.weave.PresetState;

/**
 * One preset that was named, or whose library has shown up.
 *
 * @param woven whether it guards any method. The host may still not use that method for logins.
 * @param hasSeenLogin the proof that it does
 */
public record PresetStatus(String name, boolean woven, boolean hasSeenLogin) {
  public static PresetStatus of(PresetState preset) {
    return new PresetStatus(preset.name(), preset.isWoven(), preset.hasSeenLogin());
  }
}
