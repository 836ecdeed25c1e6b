package dev.weir.agent.metrics;

import dev.weir.agent.status.Reloads;
import dev.weir.agent.status.Status;
import dev.weir.policy.LimitStatus;
import dev.weir.policy.LockoutFigures;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Takes a new status for each attribute that is read. */
record StatusBean(Supplier<Status> status) implements WeirMXBean {
  @Override
  public String getMode() {
    return Status.word(status.get().mode());
  }

  @Override
  public Map<String, LimitStatus> getLimits() {
    Map<String, LimitStatus> limits = new LinkedHashMap<>();
    for (LimitStatus limit : status.get().limits()) {
      limits.put(Status.nameOf(limit.name(), limit.scope()), limit);
    }
    return limits;
  }

  @Override
  public Map<String, LockoutFigures> getLockouts() {
    return status.get().lockouts();
  }

  @Override
  public Map<String, Long> getBindings() {
    return status.get().bindingCounts();
  }

  @Override
  public List<String> getGaps() {
    return status.get().gaps();
  }

  @Override
  public Reloads getReloads() {
    return status.get().reloads();
  }

  @Override
  public long getExpressionFaults() {
    return status.get().expressionFaults();
  }

  @Override
  public long getTaskErrors() {
    return status.get().taskErrors();
  }

  @Override
  public long getDroppedLogLines() {
    return status.get().droppedLogLines();
  }
}
