package dev.weir.agent.cluster;

import dev.weir.config.Mode;
import dev.weir.policy.Limit;
import dev.weir.policy.Limits;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the other replicas' events to the local limits, each batch once. */
final class Inbox {
  /** More than the stream can name, so no replica is forgotten while its batches are there. */
  private static final int REPLICAS = 2 * Store.STREAM_LENGTH;

  private final String self;
  private final Limits limits;
  private final Unlocks unlocks;
  private final Resets resets;
  private final Health health;

  /** The number of each replica's last batch, the longest silent first. */
  private final Map<String, Long> lastBatches = new LinkedHashMap<>(16, 0.75f, true);

  private String source = "";

  Inbox(String self, Limits limits, Unlocks unlocks, Resets resets, Health health) {
    this.self = self;
    this.limits = limits;
    this.unlocks = unlocks;
    this.resets = resets;
    this.health = health;
  }

  /** Names the cluster that events come from. They are ignored once a reload has left it. */
  void listenTo(String cluster) {
    source = cluster;
  }

  /** Notes what a batch undoes, so that no earlier failure completes a lockout in the meantime. */
  void foresee(@Nullable Batch batch) {
    if (batch == null) {
      return;
    }
    for (Event event : batch.events()) {
      if (event != null && !event.isCharge()) {
        note(event);
      }
    }
  }

  void accept(@Nullable Batch batch) {
    if (batch == null) {
      health.malformed();
    } else if (!batch.replica().equals(self) && isNew(batch)) {
      for (Event event : batch.events()) {
        if (event == null) {
          health.malformed();
        } else {
          (apply(event) ? health.applied : health.ignored).increment();
        }
      }
    }
  }

  private boolean isNew(Batch batch) {
    if (batch.number() <= lastBatches.getOrDefault(batch.replica(), 0L)) {
      return false;
    }
    lastBatches.put(batch.replica(), batch.number());
    if (lastBatches.size() > REPLICAS) {
      lastBatches.remove(lastBatches.keySet().iterator().next());
    }
    return true;
  }

  /** Takes a stored lockout or unlock, which changes nothing if it is already known. */
  void restore(@Nullable Event event) {
    if (event == null) {
      health.malformed();
    } else {
      apply(event);
    }
  }

  private boolean apply(Event event) {
    // An unlock made here must not slip in between the look at the unlocks and the charge.
    synchronized (unlocks) {
      if (!note(event)) {
        return false;
      }
      for (Limit limit : limits.all()) {
        if (event.concerns(limit)) {
          return (!event.isCharge() || counts(event, limit)) && limit.apply(event.change());
        }
      }
      return false;
    }
  }

  /** Tells whether the event is of this replica's cluster. */
  private boolean note(Event event) {
    synchronized (unlocks) {
      if (!unlocks.areOf(source)) {
        return false;
      }
      if (event.isUnlock()) {
        unlocks.add(event);
      }
      resets.note(event);
      return true;
    }
  }

  /** A replica that only tries its bindings out must not make another refuse anyone. */
  private boolean counts(Event charge, Limit limit) {
    return limit.isOn()
        && !(charge.trial() && limit.mode() == Mode.ENFORCE)
        && !unlocks.undo(charge)
        && !resets.undo(charge);
  }
}
