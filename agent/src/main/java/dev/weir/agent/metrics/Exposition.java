package dev.weir.agent.metrics;

import static io.prometheus.metrics.model.snapshots.Labels.EMPTY;

import dev.weir.agent.cluster.ClusterStatus;
import dev.weir.agent.status.Status;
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
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The status as Prometheus metrics. Labels come from the config, never from a client. */
final class Exposition {
  static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

  private final Map<String, CounterSnapshot.Builder> counters = new HashMap<>();
  private final Map<String, GaugeSnapshot.Builder> gauges = new HashMap<>();

  private Exposition() {}

  static byte[] of(Status status) throws IOException {
    Exposition all = new Exposition();
    status.limits().forEach(limit -> all.limit(limit, status.figuresOf(limit)));
    all.health(status);
    if (status.cluster() != null) {
      all.cluster(status.cluster());
    }
    MetricSnapshots.Builder metrics = MetricSnapshots.builder();
    all.counters.values().forEach(counter -> metrics.metricSnapshot(counter.build()));
    all.gauges.values().forEach(gauge -> metrics.metricSnapshot(gauge.build()));
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create().write(text, metrics.build());
    return text.toByteArray();
  }

  private void limit(LimitStatus limit, @Nullable LockoutFigures lockout) {
    Labels name = Labels.of("limit", limit.name(), "scope", limit.scope());
    Metric calls = counter("weir_calls", "Calls that a limit has decided on.");
    calls.put(name.add("outcome", "admitted"), limit.admitted());
    calls.put(name.add("outcome", "refused"), limit.refused());
    calls.put(name.add("outcome", "would_refuse"), limit.wouldRefuse());
    for (Mode mode : Mode.values()) {
      gauge("weir_limit_mode", "1 for the mode that a limit is in.")
          .put(name.add("mode", Status.word(mode)), limit.mode() == mode ? 1 : 0);
    }
    if (Status.hasTable(limit)) {
      gauge("weir_table_entries", "Entries in a limit's table.").put(name, limit.entries());
      gauge("weir_table_max_entries", "The cap of a limit's table.").put(name, limit.maxEntries());
    }
    if (lockout != null) {
      counter("weir_lockouts", "Lockouts that have started.").put(name, limit.lockouts());
      Metric refusals =
          counter("weir_refusals", "A lockout's refusals, by the rule that made them.");
      refusals.putEach(name.add("outcome", "refused"), "rule", lockout.refused());
      refusals.putEach(name.add("outcome", "would_refuse"), "rule", lockout.wouldRefuse());
      Metric waits = counter("weir_waits", "Attempts that found no permit free.");
      waits.put(name.add("outcome", "waited"), lockout.waited());
      waits.put(name.add("outcome", "would_wait"), lockout.wouldWait());
      Metric verdicts = counter("weir_verdicts", "Logins that were checked, by verdict.");
      verdicts.putEach(name.add("from", "familiar"), "verdict", lockout.familiarVerdicts());
      verdicts.putEach(name.add("from", "stranger"), "verdict", lockout.strangersVerdicts());
      counter("weir_suspect_logins", "Right logins from addresses that fail at other accounts.")
          .put(name, lockout.suspectLogins());
      gauge("weir_accounts_under_attack", "Accounts at which strangers must wait.")
          .put(name, lockout.waitingAccounts());
    }
  }

  private void health(Status status) {
    gauge("weir_bindings", "Bindings in each state.")
        .putEach(EMPTY, "state", status.bindingCounts());
    gauge("weir_coverage_gaps", "Presets, limits and bindings that protect nothing so far.")
        .put(EMPTY, status.gaps().size());
    Metric reloads = counter("weir_reloads", "Changes of the config files.");
    reloads.put(Labels.of("outcome", "applied"), status.reloads().applied());
    reloads.put(Labels.of("outcome", "failed"), status.reloads().failed());
    gauge("weir_config_stale", "1 while the config files are refused.")
        .put(EMPTY, status.reloads().problem() == null ? 0 : 1);
    Metric errors =
        counter(
            "weir_internal_errors",
            "Exceptions from bindings' expressions and from Weir's own tasks.");
    errors.put(Labels.of("source", "expression"), status.expressionFaults());
    errors.put(Labels.of("source", "task"), status.taskErrors());
    counter("weir_log_dropped_lines", "Log lines that were not written.")
        .put(EMPTY, status.droppedLogLines());
  }

  private void cluster(ClusterStatus cluster) {
    gauge("weir_cluster_connected", "1 while counts are shared.")
        .put(EMPTY, cluster.connected() ? 1 : 0);
    gauge("weir_cluster_queued_events", "Events waiting to be sent.").put(EMPTY, cluster.queued());
    counter("weir_cluster_events", "Events, by what became of them.")
        .putEach(EMPTY, "outcome", cluster.events());
  }

  private Metric counter(String name, String help) {
    CounterSnapshot.Builder counter =
        counters.computeIfAbsent(name, CounterSnapshot.builder().help(help)::name);
    return (labels, value) ->
        counter.dataPoint(new CounterDataPointSnapshot((double) value, labels, null, 0));
  }

  private Metric gauge(String name, String help) {
    GaugeSnapshot.Builder gauge =
        gauges.computeIfAbsent(name, GaugeSnapshot.builder().help(help)::name);
    return (labels, value) ->
        gauge.dataPoint(new GaugeDataPointSnapshot((double) value, labels, null));
  }

  private interface Metric {
    void put(Labels labels, long value);

    default void putEach(Labels labels, String label, Map<String, Long> values) {
      values.forEach((key, value) -> put(labels.add(label, key), value));
    }
  }
}
