# Prometheus alerts for Weir. Fit the thresholds of the second and third group to your traffic.
groups:
  - name: weir-health
    rules:
      - alert: WeirNotProtecting
        expr: weir_bindings{state="failed"} > 0 or weir_coverage_gaps > 0
        for: 5m
        annotations: { summary: A binding has failed or there is a gap. Run weir status. }
      - alert: WeirConfigRefused
        expr: weir_config_stale == 1
        for: 5m
        annotations: { summary: The file on disk is not in force. Run weir status. }
      - alert: WeirInternalErrors
        expr: increase(weir_internal_errors_total[10m]) > 0
        annotations: { summary: An expression or a task has thrown. See Weir's log. }
      - alert: WeirClusterLost
        expr: weir_cluster_connected == 0
        for: 5m
        annotations: { summary: "Redis is lost, so this replica counts by itself. Run weir status." }
      # A replica that is scaled away is no target any more, and does not set this off.
      - alert: WeirMetricsVanished
        expr: >
          (up == 0 and on (job, instance) last_over_time(weir_coverage_gaps[1d]))
          or (count by (job) (last_over_time(weir_coverage_gaps[1d])) unless count by (job) (weir_coverage_gaps))
        for: 5m
        annotations: { summary: "Weir's metrics have stopped. The server may be running without it." }

  - name: weir-attacks
    rules:
      - alert: WeirSuspectLogin
        expr: sum by (limit, scope) (increase(weir_suspect_logins_total[1h])) > 0
        annotations: { summary: An attacker may have signed in. weir status names the account. }
      # A stolen list that rents an address for each try locks no one out, and shows only here.
      - alert: WeirStrangersFailing
        expr: >
          sum by (limit, scope) (increase(weir_verdicts_total{verdict="wrong", from="stranger"}[1h])) > 50
          unless
          sum by (limit, scope) (rate(weir_verdicts_total{verdict="wrong", from="stranger"}[1h]))
          < 3 * sum by (limit, scope) (rate(weir_verdicts_total{verdict="wrong", from="stranger"}[1d] offset 1h))
        annotations: { summary: Strangers fail three times as often as in the day before. }
      - alert: WeirManyLockouts
        expr: sum by (limit, scope) (increase(weir_lockouts_total[10m])) > 20
        annotations: { summary: Many callers or accounts have been locked out. }

  - name: weir-capacity
    rules:
      - alert: WeirRefusingMuch
        expr: >
          sum by (limit, scope) (rate(weir_calls_total{outcome="refused"}[5m]))
          / sum by (limit, scope) (rate(weir_calls_total[5m])) > 0.25
        for: 10m
        annotations: { summary: A limit refuses more than a quarter of its calls. }
      - alert: WeirTableNearlyFull
        expr: weir_table_entries / weir_table_max_entries > 0.9
        for: 5m
        annotations: { summary: A table is nearly full. Raise maxEntries if that lasts. }
