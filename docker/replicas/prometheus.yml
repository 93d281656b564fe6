global:
  scrape_interval: 5s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: pegbox
    # Docker's DNS gives an address for each running replica.
    dns_sd_configs:
      - names: [server]
        type: A
        port: 9464
        refresh_interval: 5s
