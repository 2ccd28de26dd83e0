# Prometheus alert rules for parleyd. The manual's page "Monitoring" (docs/metrics.md) explains each of them.
# ParleyDown and ParleyNotScraped expect the scrape job to be called "parley".
groups:
  - name: parley-daemon
    rules:
      # Under condor_had only one manager runs parleyd. Targets with the same `failover` label count as one.
      - alert: ParleyDown
        expr: up{job="parley"} == 0 unless on (failover) up{job="parley", failover!=""} == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: parleyd at {{ $labels.instance }} does not answer Prometheus.
          description: >-
            Check that parleyd is running, since no job is matched without it. If it is running, read the
            error on Prometheus's page of targets, and compare the target with PARLEY_HTTP_ADDRESS.

      - alert: ParleyNotScraped
        expr: absent(up{job="parley"})
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Prometheus has no target in the job "parley".
          description: >-
            Nobody will be told if parleyd stops. Add a scrape job of that name, or put the name of yours
            into these rules.

      # A daemon that dies in its first cycle never counts one, so only its age shows the restarts.
      - alert: ParleyRestarting
        expr: >-
          resets(parley_cycles_total[30m]) >= 5
          or (resets(parley_cycle_age_seconds[30m]) >= 5 and max_over_time(parley_cycles_total[30m]) == 0)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: parleyd at {{ $labels.instance }} keeps restarting.
          description: >-
            It has started at least five times in half an hour. Read its log, and that of condor_master
            or systemd, to see why it ends.

      - alert: ParleyUnhealthy
        expr: parley_healthy == 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: parleyd at {{ $labels.instance }} reports that it is unhealthy.
          description: Fetch /healthz from it, which gives a line for each cause. Its log has the details.

      - alert: ParleyCyclesStalled
        expr: parley_cycle_age_seconds > clamp_min(3 * parley_cycle_interval_seconds, 600)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No cycle has succeeded at {{ $labels.instance }} for {{ $value | humanizeDuration }}.
          description: >-
            No job is being matched. Read the log of parleyd to see whether cycles fail or one has not
            ended, and check that the collector answers or the input files can be read.

      # This goes by how long failures last. Their number says little, because a cycle that finds no
      # collector is tried again within seconds.
      - alert: ParleyCyclesFailing
        expr: increase(parley_failed_cycles_total[10m]) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Cycles keep failing at {{ $labels.instance }}.
          description: >-
            Jobs start later than they could. The log of parleyd gives the cause of each failure, such as
            a collector that does not answer or an input file that is half written.

      - alert: ParleyReloadRejected
        expr: parley_last_reload_successful == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: parleyd at {{ $labels.instance }} has rejected its new configuration.
          description: >-
            It still runs with the old settings, and may not start again with the new ones. Find "keeping
            the old settings" in its log, correct the mistake, and reload it.

  - name: parley-pool
    rules:
      # The average also catches a slow schedd, which gets through a cycle now and then.
      - alert: ParleyScheddFailing
        expr: avg_over_time(parley_schedd_failed[15m]) > 0.5 and parley_schedd_failed
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The schedd {{ $labels.schedd }} fails in most cycles at {{ $labels.instance }}.
          description: >-
            Its jobs get few matches or none. Check that it answers condor_q, and read the warning that
            names it in the log of parleyd. If it is only slow, raise NEGOTIATOR_TIMEOUT.

      - alert: ParleyNoSlots
        expr: parley_idle_jobs{reason="no_slots"} > 0
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: Jobs are waiting at {{ $labels.instance }}, and the pool has no slots at all.
          description: >-
            Run condor_status to see whether the startds reach the collector. Over files, check the
            program that writes PARLEY_SLOTS_FILE.

      # Without grants, a match may take a group a little past its quota in the ordinary course of things.
      - alert: ParleyGroupAboveHardQuota
        expr: parley_group_above_hard_quota > 0.1 * parley_group_subtree_quota
        for: 2h
        labels: {severity: warning}
        annotations:
          summary: The group {{ $labels.group }} is above its hard quota at {{ $labels.instance }}.
          description: >-
            Its claims exceed the quota by a slot weight of {{ $value | printf "%.6g" }}. If the quota has
            shrunk, wait for jobs to end. Otherwise turn on grants at the schedds that the log of parleyd names.

      # A startd rounds requests for memory and disk up, which can pass a cap on those by a little.
      - alert: ParleyGroupAboveCap
        expr: >-
          parley_group_cap_held{unit!="bytes"} > parley_group_cap
          or parley_group_cap_held{unit="bytes"} > 1.1 * parley_group_cap
        for: 2h
        labels: {severity: warning}
        annotations:
          summary: >-
            The group {{ $labels.group }} is above its cap on {{ $labels.resource }} at {{ $labels.instance }}.
          description: >-
            If the cap was lowered, wait for jobs to end. Otherwise turn on grants at the schedds that the
            log of parleyd names.

      - alert: ParleySubmittersAboveCeiling
        expr: parley_submitters_above_ceiling > 0
        for: 2h
        labels: {severity: info}
        annotations:
          summary: A submitter holds more than its ceiling at {{ $labels.instance }}.
          description: >-
            Run condor_userprio to see who it is. If the ceiling was lowered, wait for jobs to end.
            Otherwise turn on grants at the schedds that the log of parleyd names.

      - alert: ParleyJobsNeverFit
        expr: parley_idle_jobs{reason="never_fits"} > 0
        for: 6h
        labels: {severity: info}
        annotations:
          summary: Some jobs at {{ $labels.instance }} suit no slot, even in an empty pool.
          description: >-
            Run "parley why JOB" on one of them to see which requirement rules the slots out. Then tell
            its owner, or bring back the machines that it needs.

      # A job's reason changes from cycle to cycle, so the label is dropped. The long `for` gives a job
      # that was held for days the time to start after its release.
      - alert: ParleyJobsWaitingLong
        expr: max without (reason) (parley_longest_wait_seconds{reason!~"excluded|never_fits"}) > 3 * 86400
        for: 6h
        labels: {severity: info}
        annotations:
          summary: An idle job at {{ $labels.instance }} was submitted {{ $value | humanizeDuration }} ago.
          description: >-
            The dashboard shows its group and its reason. Run "parley why --group GROUP" to see what holds
            that group back, and "parley why JOB" to see what would start the job.
