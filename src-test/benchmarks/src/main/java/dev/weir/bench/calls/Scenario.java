package dev.weir.bench.calls;

import dev.weir.bench.contender.Callers;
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
    Rules rules = job == Job.REFUSAL || job.isOff() ? Rules.strict(cap) : Rules.generous(cap);
    return rules
        .perAddress(variant == Variant.ADDRESS_ONLY)
        .withPlans(job == Job.QUOTA ? Callers.plansOf(variant.callers) : 0);
  }

  Contender weir() {
    return job.isOff() ? Contender.WEIR_OFF : Contender.WEIR;
  }

  String title() {
    return variant == Variant.BASE ? job.title : job.title + ", " + variant.title;
  }

  /**
   * @param all whether to include Sentinel, which is many times slower than the rest, and the floor
   */
  List<Contender> others(boolean all) {
    List<Contender> others = new ArrayList<>(job.others());
    if (!all || variant.callers > SENTINEL_MAX_KEYS) {
      others.remove(Contender.SENTINEL);
    }
    // The floor reads no address, so other forms would repeat its figure.
    if (!all || variant.form != Variant.BASE.form) {
      others.remove(Contender.FLOOR);
    }
    return others;
  }

  Scenario baseline() {
    return new Scenario(job.baseline(), variant);
  }
}
