# promtool test rules alerts_test.yml
#
# Each alert is silent at the first time, and at the second fires for the bad replica alone.
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="pegbox", instance="good"}', values: 1x30}
      - {series: 'up{job="pegbox", instance="bad"}', values: 1x4 0x25}
    alert_rule_test:
      - {alertname: PegboxReplicaDown, eval_time: 6m}
      - alertname: PegboxReplicaDown
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: warning, instance: bad, job: pegbox}
            exp_annotations:
              summary: bad does not answer scrapes.

  - interval: 1m
    input_series:
      - {series: 'up{job="pegbox", instance="bad"}', values: 1x4 stale}
    alert_rule_test:
      - {alertname: PegboxNoReplica, eval_time: 6m}
      - alertname: PegboxNoReplica
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No replica answers scrapes.

  - interval: 1m
    input_series:
      - {series: 'pegbox_calls_total{instance="good", status="INVALID_ARGUMENT"}', values: 0+9x30}
      - {series: 'pegbox_calls_total{instance="bad", status="INTERNAL"}', values: 0x4 1x25}
    alert_rule_test:
      - {alertname: PegboxFault, eval_time: 4m}
      - alertname: PegboxFault
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: critical, instance: bad}
            exp_annotations:
              summary: bad met a fault of its own. Its log has the error.

  - interval: 1m
    input_series:
      - {series: 'pegbox_calls_total{instance="good", status="OK"}', values: 0+1000x30}
      - {series: 'pegbox_calls_total{instance="good", status="UNAVAILABLE"}', values: 0+5x30}
      - {series: 'pegbox_calls_total{instance="bad", status="OK"}', values: 0+1000x30}
      - {series: 'pegbox_calls_total{instance="bad", status="UNAVAILABLE"}', values: 0+20x30}
    alert_rule_test:
      - {alertname: PegboxRefusingCalls, eval_time: 9m}
      - alertname: PegboxRefusingCalls
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: bad}
            exp_annotations:
              summary: bad has no room for over 1% of its calls. Add memory or replicas.

  - interval: 1m
    input_series:
      - {series: 'pegbox_queue_depth{instance="good", class="long"}', values: 9x30}
      - {series: 'pegbox_queue_depth{instance="bad", class="short"}', values: 0 2x30}
    alert_rule_test:
      - {alertname: PegboxCallsWaiting, eval_time: 9m}
      - alertname: PegboxCallsWaiting
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: bad, class: short}
            exp_annotations:
              summary: Quick calls keep waiting on bad. Add cores or replicas.

  - interval: 1m
    input_series:
      - {series: 'pegbox_memory_limit_bytes{instance="good"}', values: 1e9x30}
      - {series: 'process_resident_memory_bytes{instance="good"}', values: 1.1e9x30}
      - {series: 'pegbox_memory_limit_bytes{instance="bad"}', values: 1e9x30}
      - {series: 'process_resident_memory_bytes{instance="bad"}', values: 1.2e9x30}
    alert_rule_test:
      - {alertname: PegboxOverMemory, eval_time: 9m}
      - alertname: PegboxOverMemory
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning, instance: bad}
            exp_annotations:
              summary: bad holds over 128 MiB more than its --memory. Table files count here too.

  - interval: 1m
    input_series:
      - {series: 'pegbox_tls_certificate_expiry_timestamp_seconds{instance="bad"}', values: 605400x30}
    alert_rule_test:
      - {alertname: PegboxCertificateEnding, eval_time: 9m}
      - alertname: PegboxCertificateEnding
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning, instance: bad}
            exp_annotations:
              summary: The certificate of bad ends within a week.

  - interval: 1m
    input_series:
      - {series: 'pegbox_tls_renewal_refused{instance="good"}', values: 1 1 0x30}
      - {series: 'pegbox_tls_renewal_refused{instance="bad"}', values: 1x30}
    alert_rule_test:
      - {alertname: PegboxRenewalRefused, eval_time: 4m}
      - alertname: PegboxRenewalRefused
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning, instance: bad}
            exp_annotations:
              summary: bad has bad TLS files, and could not start again. Its log says why.
