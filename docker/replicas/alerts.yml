# Prometheus alerts for pegbox servers that are scraped as the job "pegbox". alerts_test.yml tests them.
groups:
  - name: pegbox
    rules:
      - alert: PegboxReplicaDown
        expr: up{job="pegbox"} == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer scrapes."

      # Discovery forgets a replica that has gone, and so `up` has no 0 for it.
      - alert: PegboxNoReplica
        expr: absent(up{job="pegbox"} == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No replica answers scrapes.

      - alert: PegboxFault
        expr: sum by (instance) (increase(pegbox_calls_total{status="INTERNAL"}[10m])) > 0
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} met a fault of its own. Its log has the error."

      - alert: PegboxRefusingCalls
        expr: >
          sum by (instance) (rate(pegbox_calls_total{status="UNAVAILABLE"}[5m]))
          / sum by (instance) (rate(pegbox_calls_total[5m])) > 0.01
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has no room for over 1% of its calls. Add memory or replicas."

      - alert: PegboxCallsWaiting
        expr: min_over_time(pegbox_queue_depth{class="short"}[5m]) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Quick calls keep waiting on {{ $labels.instance }}. Add cores or replicas."

      - alert: PegboxOverMemory
        expr: process_resident_memory_bytes > pegbox_memory_limit_bytes + 128 * 2^20
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} holds over 128 MiB more than its --memory. Table files count here too."

      - alert: PegboxCertificateEnding
        expr: pegbox_tls_certificate_expiry_timestamp_seconds - time() < 7 * 86400
        labels: {severity: warning}
        annotations:
          summary: "The certificate of {{ $labels.instance }} ends within a week."

      - alert: PegboxRenewalRefused
        expr: pegbox_tls_renewal_refused == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has bad TLS files, and could not start again. Its log says why."
