#!/usr/bin/env bash
# Tests the alert rules, and that the server has every metric that they name.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

need curl test
need_promtool
cd "$root/docker/replicas"
promtool test rules alerts_test.yml

build_programs
make_scratch
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=pegbox \
  -keyout "$scratch/key" -out "$scratch/certificate" 2>/dev/null
start_server "$build/bin/pegbox-server" --metrics-listen 127.0.0.1:0 \
  --tls-cert "$scratch/certificate" --tls-key "$scratch/key"
curl --silent --noproxy '*' "$(grep -oP 'metrics on \K\S+' "$scratch/server.log")" >"$scratch/metrics"
promtool check metrics <"$scratch/metrics"
grep -oE '\b(pegbox|process)_[a-z_]+' alerts.yml | sort -u | while read -r metric; do
  grep -q "^${metric}[ {]" "$scratch/metrics" || fail "the server has no metric $metric"
done
