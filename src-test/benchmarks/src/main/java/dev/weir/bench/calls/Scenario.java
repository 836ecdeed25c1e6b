package dev.weir.bench.calls;

import dev.weir.bench.contender.Contender;
import dev.weir.bench.contender.Rules;
import java.util.ArrayList;
import java.util.List;

/** One row of the table. */
record Scenario(Job job, Variant variant) {
  /** Sentinel's table cannot be made larger. */
  private static final int SENTINEL_MAX_KEYS = 200_000;

  /** The cap grows to hold the callers, or the job would turn into a flood. */
  Rules rules() {
    int cap = Math.max(Rules.DEFAULT_CAP, 2 * Integer.highestOneBit(variant.callers));
    return job == Job.REFUSAL || job.isOff() ? Rules.strict(cap) : Rules.generous(cap);
  }

  Contender weir() {
    return job.isOff() ? Contender.WEIR_OFF : Contender.WEIR;
  }

  /** Those besides Weir that can do this job. */
  List<Contender> others() {
    if (!job.hasPeers()) {
      return List.of();
    }
    List<Contender> others = new ArrayList<>(Contender.PEERS);
    if (job == Job.LOGIN || job == Job.FLOOD_LOGIN) {
      others.removeIf(peer -> !peer.guardsLogins());
    }
    if (variant.callers > SENTINEL_MAX_KEYS) {
      others.remove(Contender.SENTINEL);
    }
    // The floor reads no address, so other forms would repeat its figure.
    if (variant.form == Variant.BASE.form) {
      others.add(Contender.FLOOR);
    }
    return others;
  }

  Scenario baseline() {
    return new Scenario(job.baseline(), variant);
  }
}
