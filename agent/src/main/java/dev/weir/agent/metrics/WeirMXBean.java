package dev.weir.agent.metrics;

import dev.weir.agent.status.Reloads;
import dev.weir.policy.LimitStatus;
import java.util.List;
import java.util.Map;

/** What JMX shows as {@code dev.weir:type=Weir}. It can change nothing, and names no caller. */
public interface WeirMXBean {
  String getMode();

  /** By name, such as {@code auth/shared-secret}. */
  Map<String, LimitStatus> getLimits();

  /** How many bindings are in each state. */
  Map<String, Long> getBindings();

  List<String> getGaps();

  Reloads getReloads();

  long getExpressionFaults();

  long getTaskErrors();

  long getDroppedLogLines();
}
