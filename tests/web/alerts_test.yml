# For `promtool test rules`. Each check lists every alert that fires at that time, so it also shows that
# the others are quiet. Samples are a minute apart; "1x9" is ten ones, and "0+60x9" counts up in sixties.
rule_files: [../../monitoring/alerts.yml]
evaluation_interval: 1m

tests:
  - name: A daemon is down, and its neighbour is not
    interval: 1m
    input_series:
      - {series: 'up{job="parley", instance="a"}', values: 1x9 0x9 1x9}
      - {series: 'up{job="parley", instance="b"}', values: 1x29}
      - {series: 'up{job="other", instance="c"}', values: 0x29}
    promql_expr_test:
      - expr: &firing sum without (alertstate) (ALERTS{alertstate="firing"})
        eval_time: 14m
        exp_samples: []
      - expr: *firing
        eval_time: 15m
        exp_samples:
          - labels: '{alertname="ParleyDown", severity="critical", job="parley", instance="a"}'
            value: 1
      - {expr: *firing, eval_time: 20m, exp_samples: []}

  - name: A standby is quiet until its partner is down too
    interval: 1m
    input_series:
      - {series: 'up{job="parley", instance="a", failover="x"}', values: 1x19 0x9}
      - {series: 'up{job="parley", instance="b", failover="x"}', values: 0x29}
      - {series: 'up{job="parley", instance="c", failover="y"}', values: 1x29}
    promql_expr_test:
      - {expr: *firing, eval_time: 19m, exp_samples: []}
      - expr: *firing
        eval_time: 25m
        exp_samples:
          - labels: '{alertname="ParleyDown", severity="critical", job="parley", instance="a", failover="x"}'
            value: 1
          - labels: '{alertname="ParleyDown", severity="critical", job="parley", instance="b", failover="x"}'
            value: 1

  - name: The scrape job has another name
    interval: 1m
    input_series:
      - {series: 'up{job="negotiator", instance="a"}', values: 1x10}
    promql_expr_test:
      - {expr: *firing, eval_time: 9m, exp_samples: []}
      - expr: *firing
        eval_time: 10m
        exp_samples:
          - labels: '{alertname="ParleyNotScraped", severity="warning", job="parley"}'
            value: 1

  - name: A daemon keeps dying, after a few cycles or in its first
    interval: 1m
    input_series:
      - {series: 'up{job="parley", instance="a"}', values: 1x20}
      - {series: 'parley_cycles_total{instance="a"}', values: 9 1 2 1 2 1 2 1 2 1 2 1 2 1 2}
      - {series: 'parley_cycles_total{instance="b"}', values: 0x14}
      - {series: 'parley_cycle_age_seconds{instance="b"}', values: 9 1 9 1 9 1 9 1 9 1 9 1 9 1 9}
      # The age also falls whenever a cycle succeeds.
      - {series: 'parley_cycles_total{instance="c"}', values: 1+1x14}
      - {series: 'parley_cycle_age_seconds{instance="c"}', values: 9 1 9 1 9 1 9 1 9 1 9 1 9 1 9}
    promql_expr_test:
      - {expr: *firing, eval_time: 13m, exp_samples: []}
      - expr: *firing
        eval_time: 14m
        exp_samples:
          - labels: '{alertname="ParleyRestarting", severity="critical", instance="a"}'
            value: 1
          - labels: '{alertname="ParleyRestarting", severity="critical", instance="b"}'
            value: 1

  - name: A daemon is unhealthy
    interval: 1m
    input_series:
      - {series: 'up{job="parley", instance="a"}', values: 1x30}
      - {series: 'parley_healthy{instance="a"}', values: 1x4 0x14 1x9}
      - {series: 'parley_healthy{instance="b"}', values: 1x29}
    promql_expr_test:
      - {expr: *firing, eval_time: 14m, exp_samples: []}
      - expr: *firing
        eval_time: 15m
        exp_samples:
          - labels: '{alertname="ParleyUnhealthy", severity="critical", instance="a"}'
            value: 1
      - {expr: *firing, eval_time: 20m, exp_samples: []}

  - name: Cycles stall for ten minutes, or for three long intervals
    interval: 1m
    input_series:
      - {series: 'up{job="parley", instance="a"}', values: 1x70}
      - {series: 'parley_cycle_age_seconds{instance="a"}', values: 0+60x70}
      - {series: 'parley_cycle_interval_seconds{instance="a"}', values: 60x70}
      - {series: 'parley_cycle_age_seconds{instance="b"}', values: 0+60x70}
      - {series: 'parley_cycle_interval_seconds{instance="b"}', values: 1200x70}
    promql_expr_test:
      - {expr: *firing, eval_time: 15m, exp_samples: []}
      - expr: *firing
        eval_time: 16m
        exp_samples:
          - labels: '{alertname="ParleyCyclesStalled", severity="critical", instance="a"}'
            value: 1
      - expr: *firing
        eval_time: 65m
        exp_samples:
          - labels: '{alertname="ParleyCyclesStalled", severity="critical", instance="a"}'
            value: 1
      - expr: *firing
        eval_time: 66m
        exp_samples:
          - labels: '{alertname="ParleyCyclesStalled", severity="critical", instance="a"}'
            value: 1
          - labels: '{alertname="ParleyCyclesStalled", severity="critical", instance="b"}'
            value: 1
    alert_rule_test:
      - alertname: ParleyCyclesStalled
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: No cycle has succeeded at a for 16m 0s.
              description: >-
                No job is being matched. Read the log of parleyd to see whether cycles fail or one has not
                ended, and check that the collector answers or the input files can be read.

  - name: One cycle in five fails
    interval: 1m
    input_series:
      - {series: 'up{job="parley", instance="a"}', values: 1x60}
      - {series: 'parley_failed_cycles_total{instance="a"}', values: 0x4 1x4 2x4 3x4 4x4 5x4 6x4 7x25}
    promql_expr_test:
      - {expr: *firing, eval_time: 34m, exp_samples: []}
      - expr: *firing
        eval_time: 35m
        exp_samples:
          - labels: '{alertname="ParleyCyclesFailing", severity="warning", instance="a"}'
            value: 1
      - {expr: *firing, eval_time: 50m, exp_samples: []}

  - name: A reload is rejected, and then corrected
    interval: 1m
    input_series:
      - {series: 'up{job="parley", instance="a"}', values: 1x30}
      - {series: 'parley_last_reload_successful{instance="a"}', values: 1x4 0x14 1x9}
    promql_expr_test:
      - {expr: *firing, eval_time: 14m, exp_samples: []}
      - expr: *firing
        eval_time: 15m
        exp_samples:
          - labels: '{alertname="ParleyReloadRejected", severity="warning", instance="a"}'
            value: 1
      - {expr: *firing, eval_time: 20m, exp_samples: []}

  - name: One schedd hangs and one is slow
    interval: 1m
    input_series:
      - {series: 'up{job="parley", instance="a"}', values: 1x40}
      - {series: 'parley_schedd_failed{instance="a", schedd="hung"}', values: 0x14 1x25}
      - {series: 'parley_schedd_failed{instance="a", schedd="slow"}', values: 0x14 1x2 0 1x2 0 1x2 0 1x2 0 1x2 0 1x2 0 1x2 0}
      - {series: 'parley_schedd_failed{instance="a", schedd="well"}', values: 0x40}
      - {series: 'parley_schedd_failed{instance="a", schedd="removed"}', values: 1 stale}
    promql_expr_test:
      - {expr: *firing, eval_time: 14m, exp_samples: []}
      - {expr: *firing, eval_time: 32m, exp_samples: []}
      - expr: *firing
        eval_time: 33m
        exp_samples:
          - labels: '{alertname="ParleyScheddFailing", severity="warning", instance="a", schedd="hung"}'
            value: 1
      - expr: *firing
        eval_time: 35m
        exp_samples:
          - labels: '{alertname="ParleyScheddFailing", severity="warning", instance="a", schedd="hung"}'
            value: 1
          - labels: '{alertname="ParleyScheddFailing", severity="warning", instance="a", schedd="slow"}'
            value: 1

  - name: The slots go missing
    interval: 1m
    input_series:
      - {series: 'up{job="parley", instance="a"}', values: 1x30}
      - {series: 'parley_idle_jobs{instance="a", reason="no_slots"}', values: 0x4 85x19 0x5}
    promql_expr_test:
      - {expr: *firing, eval_time: 19m, exp_samples: []}
      - expr: *firing
        eval_time: 20m
        exp_samples:
          - labels: '{alertname="ParleyNoSlots", severity="critical", instance="a", reason="no_slots"}'
            value: 1
      - {expr: *firing, eval_time: 25m, exp_samples: []}

  - name: A group is above a hard quota, and its namesake in another pool only a little
    interval: 1m
    input_series:
      - {series: 'up{job="parley", instance="a"}', values: 1x120}
      - {series: 'parley_group_above_hard_quota{instance="a", group="g"}', values: 11x120}
      - {series: 'parley_group_subtree_quota{instance="a", group="g"}', values: 100x120}
      - {series: 'parley_group_above_hard_quota{instance="b", group="g"}', values: 11x120}
      - {series: 'parley_group_subtree_quota{instance="b", group="g"}', values: 200x120}
      - {series: 'parley_group_above_hard_quota{instance="c", group="g"}', values: 1x120}
      - {series: 'parley_group_subtree_quota{instance="c", group="g"}', values: 0x120}
    promql_expr_test:
      - {expr: *firing, eval_time: 119m, exp_samples: []}
      - expr: *firing
        eval_time: 2h
        exp_samples:
          - labels: '{alertname="ParleyGroupAboveHardQuota", severity="warning", instance="a", group="g"}'
            value: 1
          - labels: '{alertname="ParleyGroupAboveHardQuota", severity="warning", instance="c", group="g"}'
            value: 1

  - name: A group is above its caps, and its namesake in another pool only by rounding
    interval: 1m
    input_series:
      - {series: 'up{job="parley", instance="a"}', values: 1x120}
      - {series: 'parley_group_cap{instance="a", group="g", resource="gpus", unit="count"}', values: 40x120}
      - {series: 'parley_group_cap_held{instance="a", group="g", resource="gpus", unit="count"}', values: 41x120}
      - {series: 'parley_group_cap{instance="a", group="g", resource="memory", unit="bytes"}', values: 1000x120}
      - {series: 'parley_group_cap_held{instance="a", group="g", resource="memory", unit="bytes"}', values: 1200x120}
      - {series: 'parley_group_cap{instance="b", group="g", resource="memory", unit="bytes"}', values: 1000x120}
      - {series: 'parley_group_cap_held{instance="b", group="g", resource="memory", unit="bytes"}', values: 1050x120}
    promql_expr_test:
      - {expr: *firing, eval_time: 119m, exp_samples: []}
      - expr: *firing
        eval_time: 2h
        exp_samples:
          - labels: '{alertname="ParleyGroupAboveCap", severity="warning", instance="a", group="g", resource="gpus", unit="count"}'
            value: 1
          - labels: '{alertname="ParleyGroupAboveCap", severity="warning", instance="a", group="g", resource="memory", unit="bytes"}'
            value: 1

  - name: A submitter is above its ceiling
    interval: 1m
    input_series:
      - {series: 'up{job="parley", instance="a"}', values: 1x120}
      - {series: 'parley_submitters_above_ceiling{instance="a"}', values: 1x120}
    promql_expr_test:
      - {expr: *firing, eval_time: 119m, exp_samples: []}
      - expr: *firing
        eval_time: 2h
        exp_samples:
          - labels: '{alertname="ParleySubmittersAboveCeiling", severity="info", instance="a"}'
            value: 1

  - name: Jobs never fit, which is not also reported as a long wait
    interval: 1m
    input_series:
      - {series: 'up{job="parley", instance="a"}', values: 1x360}
      - {series: 'parley_idle_jobs{instance="a", reason="never_fits"}', values: 2x360}
      - {series: 'parley_longest_wait_seconds{instance="a", reason="never_fits"}', values: 400000+60x360}
    promql_expr_test:
      - {expr: *firing, eval_time: 359m, exp_samples: []}
      - expr: *firing
        eval_time: 6h
        exp_samples:
          - labels: '{alertname="ParleyJobsNeverFit", severity="info", instance="a", reason="never_fits"}'
            value: 1

  - name: A job waits for days, for changing reasons
    interval: 1m
    input_series:
      - {series: 'up{job="parley", instance="a"}', values: 1x360}
      - {series: 'parley_longest_wait_seconds{instance="a", reason="pool_busy"}', values: 300000+60x179 0x180}
      - {series: 'parley_longest_wait_seconds{instance="a", reason="group_quota"}', values: 0x179 310800+60x180}
    promql_expr_test:
      - {expr: *firing, eval_time: 359m, exp_samples: []}
      - expr: *firing
        eval_time: 6h
        exp_samples:
          - labels: '{alertname="ParleyJobsWaitingLong", severity="info", instance="a"}'
            value: 1

  - name: A busy, healthy pool has its ordinary mishaps
    interval: 1m
    input_series:
      # It is restarted once, and has no slots for a while afterwards.
      - {series: 'up{job="parley", instance="a"}', values: 1x59 0x2 1x417}
      - {series: 'parley_cycles_total{instance="a"}', values: 1+1x59 stale _ _ 0+1x417}
      - {series: 'parley_idle_jobs{instance="a", reason="no_slots"}', values: 0x62 900x9 0x407}
      # Its collector is away for five minutes, in which cycles are tried again quickly.
      - {series: 'parley_failed_cycles_total{instance="a"}', values: 0x119 7+4x4 23x355}
      - {series: 'parley_healthy{instance="a"}', values: 1x119 0x4 1x355}
      - {series: 'parley_cycle_age_seconds{instance="a"}', values: 30x119 90+60x4 30x355}
      - {series: 'parley_cycle_interval_seconds{instance="a"}', values: 60x480}
      # A schedd is rebooted, and a mistake in the configuration is soon corrected.
      - {series: 'parley_schedd_failed{instance="a", schedd="s"}', values: 0x179 1x4 0x295}
      - {series: 'parley_last_reload_successful{instance="a"}', values: 1x199 0x4 1x275}
      # Limits are lowered, and the jobs that pass them end within the hour. Then a cap is used to the full.
      - {series: 'parley_group_subtree_quota{instance="a", group="g"}', values: 100x480}
      - {series: 'parley_group_above_hard_quota{instance="a", group="g"}', values: 50x59 0x420}
      - {series: 'parley_submitters_above_ceiling{instance="a"}', values: 1x59 0x420}
      - {series: 'parley_group_cap{instance="a", group="g", resource="gpus", unit="count"}', values: 4x480}
      - {series: 'parley_group_cap_held{instance="a", group="g", resource="gpus", unit="count"}', values: 8x59 4x420}
      # The queue is a day long. A job is submitted wrongly and removed, one that was held for a week is
      # released and starts, and the jobs of a paused group stay where they are.
      - {series: 'parley_idle_jobs{instance="a", reason="pool_busy"}', values: 5000x480}
      - {series: 'parley_idle_jobs{instance="a", reason="never_fits"}', values: 1x119 0x360}
      - {series: 'parley_longest_wait_seconds{instance="a", reason="pool_busy"}', values: 86400x59 604800x119 86400x300}
      - {series: 'parley_longest_wait_seconds{instance="a", reason="excluded"}', values: 604800x480}
    promql_expr_test:
      - {expr: 'count_over_time(ALERTS{alertstate="firing"}[8h])', eval_time: 8h, exp_samples: []}
