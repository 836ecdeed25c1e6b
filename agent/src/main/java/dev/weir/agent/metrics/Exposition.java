package dev.weir.agent.metrics;

import dev.weir.agent.cluster.ClusterStatus;
import dev.weir.agent.status.Reloads;
import dev.weir.agent.status.Status;
import dev.weir.agent.weave.WovenBinding.State;
import dev.weir.config.Mode;
import dev.weir.policy.LimitStatus;
import dev.weir.policy.LockoutFigures;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** The status as Prometheus metrics. Labels come from the config, never from a client. */
final class Exposition {
  static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

  private final MetricSnapshots.Builder metrics = MetricSnapshots.builder();

  private Exposition() {}

  static byte[] of(Status status) throws IOException {
    Exposition exposition = new Exposition();
    exposition.limits(status.limits());
    exposition.rules(status);
    exposition.health(status);
    if (status.cluster() != null) {
      exposition.cluster(status.cluster());
    }
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create().write(text, exposition.metrics.build());
    return text.toByteArray();
  }

  private void limits(List<LimitStatus> limits) {
    Map<Labels, Long> calls = new HashMap<>();
    Map<Labels, Long> modes = new HashMap<>();
    for (LimitStatus limit : limits) {
      calls.put(labels(limit).add("outcome", "admitted"), limit.admitted());
      calls.put(labels(limit).add("outcome", "refused"), limit.refused());
      calls.put(labels(limit).add("outcome", "would_refuse"), limit.wouldRefuse());
      for (Mode mode : Mode.values()) {
        modes.put(labels(limit).add("mode", Status.word(mode)), limit.mode() == mode ? 1L : 0L);
      }
    }
    counter("weir_calls", "Calls that a limit has decided on.", calls);
    gauge("weir_limit_mode", "1 for the mode that a limit is in.", modes);
    List<LimitStatus> lockouts =
        limits.stream().filter(each -> each.kind().equals("lockout")).toList();
    counter("weir_lockouts", "Lockouts that have started.", each(lockouts, LimitStatus::lockouts));
    List<LimitStatus> tables = limits.stream().filter(Status::hasTable).toList();
    gauge("weir_table_entries", "Entries in a limit's table.", each(tables, LimitStatus::entries));
    gauge(
        "weir_table_max_entries",
        "The cap of a limit's table.",
        each(tables, LimitStatus::maxEntries));
  }

  private void rules(Status status) {
    Map<Labels, Long> refusals = new HashMap<>();
    Map<Labels, Long> waits = new HashMap<>();
    for (LimitStatus limit : status.limits()) {
      LockoutFigures figures = status.figuresOf(limit);
      if (figures != null) {
        putByRule(refusals, labels(limit).add("outcome", "refused"), figures.refused());
        putByRule(refusals, labels(limit).add("outcome", "would_refuse"), figures.wouldRefuse());
        waits.put(labels(limit).add("outcome", "waited"), figures.waited());
        waits.put(labels(limit).add("outcome", "would_wait"), figures.wouldWait());
      }
    }
    counter("weir_refusals", "A lockout's refusals, by the rule that made them.", refusals);
    counter("weir_waits", "Attempts that found no permit free.", waits);
  }

  private static void putByRule(Map<Labels, Long> into, Labels labels, Map<String, Long> counts) {
    counts.forEach((rule, count) -> into.put(labels.add("rule", rule), count));
  }

  private void health(Status status) {
    Map<Labels, Long> bindings = new HashMap<>();
    for (State state : State.values()) {
      bindings.put(Labels.of("state", Status.word(state)), status.bindingsIn(state));
    }
    gauge("weir_bindings", "Bindings in each state.", bindings);
    gauge(
        "weir_coverage_gaps",
        "Presets, limits and bindings that protect nothing so far.",
        only(status.gaps().size()));
    Reloads reloads = status.reloads();
    counter(
        "weir_reloads",
        "Changes of the config files.",
        Map.of(
            Labels.of("outcome", "applied"),
            reloads.applied(),
            Labels.of("outcome", "failed"),
            reloads.failed()));
    gauge(
        "weir_config_stale",
        "1 while the config files are refused.",
        only(reloads.problem() == null ? 0 : 1));
    counter(
        "weir_internal_errors",
        "Exceptions from bindings' expressions and from Weir's own tasks.",
        Map.of(
            Labels.of("source", "expression"),
            status.expressionFaults(),
            Labels.of("source", "task"),
            status.taskErrors()));
    counter(
        "weir_log_dropped_lines",
        "Log lines that were not written.",
        only(status.droppedLogLines()));
  }

  private void cluster(ClusterStatus cluster) {
    gauge(
        "weir_cluster_connected", "1 while counts are shared.", only(cluster.connected() ? 1 : 0));
    gauge("weir_cluster_queued_events", "Events waiting to be sent.", only(cluster.queued()));
    Map<Labels, Long> events = new HashMap<>();
    cluster.events().forEach((outcome, count) -> events.put(Labels.of("outcome", outcome), count));
    counter("weir_cluster_events", "Events, by what became of them.", events);
  }

  private void counter(String name, String help, Map<Labels, Long> values) {
    CounterSnapshot.Builder counter = CounterSnapshot.builder().name(name).help(help);
    values.forEach(
        (labels, value) ->
            counter.dataPoint(
                CounterDataPointSnapshot.builder()
                    .labels(labels)
                    .value(value.doubleValue())
                    .build()));
    metrics.metricSnapshot(counter.build());
  }

  private void gauge(String name, String help, Map<Labels, Long> values) {
    GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name).help(help);
    values.forEach(
        (labels, value) ->
            gauge.dataPoint(
                GaugeDataPointSnapshot.builder()
                    .labels(labels)
                    .value(value.doubleValue())
                    .build()));
    metrics.metricSnapshot(gauge.build());
  }

  private static Map<Labels, Long> each(
      List<LimitStatus> limits, ToLongFunction<LimitStatus> figure) {
    Map<Labels, Long> values = new HashMap<>();
    limits.forEach(limit -> values.put(labels(limit), figure.applyAsLong(limit)));
    return values;
  }

  private static Map<Labels, Long> only(long value) {
    return Map.of(Labels.EMPTY, value);
  }

  private static Labels labels(LimitStatus limit) {
    return Labels.of("limit", limit.name(), "scope", limit.scope());
  }
}
