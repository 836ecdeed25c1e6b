package dev.weir.agent.metrics;

import dev.weir.agent.status.Reloads;
import dev.weir.policy.LimitStatus;
import dev.weir.policy.LockoutFigures;
import java.util.List;
import java.util.Map;

/** What JMX shows as {@code dev.weir:type=Weir}. It can change nothing, and names no caller. */
public interface WeirMXBean {
  String getMode();

  /** By name, such as {@code auth/shared-secret}. */
  Map<String, LimitStatus> getLimits();

  /** Refusals by rule, and waits, under the same names. */
  Map<String, LockoutFigures> getLockouts();

  /** How many bindings are in each state. */
  Map<String, Long> getBindings();

  List<String> getGaps();

  Reloads getReloads();

  long getExpressionFaults();

  long getTaskErrors();

  long getDroppedLogLines();
}
