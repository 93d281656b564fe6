#!/usr/bin/env bash
# Applies docker/kubernetes to a real API server on loopback. It has no nodes, so no pod runs.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

# shellcheck source=scripts/kubernetes.sh
source "$root/scripts/kubernetes.sh"

need kubernetes
need_tools "kube-apiserver kubectl etcd" kubernetes-server kubernetes-client etcd
make_scratch
cd "$scratch"
start_api_server

# The server then warns of any pod that the strictest security standard would refuse.
kube label namespace default pod-security.kubernetes.io/warn=restricted
kube apply --validate=strict --warnings-as-errors -k "$root/docker/kubernetes"
kube apply --validate=strict --warnings-as-errors -f "$root/docker/kubernetes/export-job.yaml"
