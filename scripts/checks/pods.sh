#!/usr/bin/env bash
# Runs the export Job and a rolling update of the Deployment on real pods. The cluster is one node, in
# network, mount and process namespaces of its own, which end with it. Needs root.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../common.sh"

# shellcheck source=scripts/docker.sh
source "$root/scripts/docker.sh"
# shellcheck source=scripts/kubernetes.sh
source "$root/scripts/kubernetes.sh"

manifests=$root/docker/kubernetes

# The kubelet sets these for the whole kernel unless they have its values, so it is shown those.
isolate_node() {
  local setting
  for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    echo "${setting#*=}" >"$(basename "${setting%=*}")"
    [[ ! -e /proc/sys/${setting%=*} ]] || mount --bind "$(basename "${setting%=*}")" "/proc/sys/${setting%=*}"
  done
  mkdir -p /var/lib/kubelet /var/lib/cni
  for setting in /run /var/lib/kubelet /var/lib/cni /var/log; do mount -t tmpfs none "$setting"; done
  mount --make-rshared /
  ip link set lo up
  ip link add node type bridge
  ip address add 10.99.0.1/24 dev node
  ip link set node up
  ip route add default via 10.99.0.2
}

start_runtime() {
  mkdir cni
  cat >cni/pods.conflist <<'END'
{"cniVersion": "0.4.0", "name": "pods", "plugins": [{"type": "ptp",
  "ipam": {"type": "host-local", "subnet": "10.98.0.0/24", "routes": [{"dst": "0.0.0.0/0"}]}}]}
END
  cat >containerd.toml <<END
version = 2
root = "$PWD/containerd"
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "docker.io/library/pegbox-pause:latest"
restrict_oom_score_adj = true
cni = {bin_dir = "/usr/lib/cni", conf_dir = "$PWD/cni"}
END
  containerd --config containerd.toml >containerd.log 2>&1 &
  await containerd.log ctr version
  ctr --namespace k8s.io images import "$1" >/dev/null
}

start_node() {
  local part
  kube_config() { kubectl --kubeconfig config config "$@" >/dev/null; }
  kube_config set-cluster node --server "https://127.0.0.1:$port" --certificate-authority "$PWD/certificates/apiserver.crt"
  kube_config set-credentials admin --token "$token"
  kube_config set-context node --cluster node --user admin
  kube_config use-context node
  for part in controller-manager scheduler; do
    "kube-$part" --kubeconfig config --leader-elect=false --secure-port 0 >"$part.log" 2>&1 &
  done
  kube-proxy --kubeconfig config --hostname-override node --conntrack-max-per-core 0 \
    --conntrack-tcp-timeout-established 0 --conntrack-tcp-timeout-close-wait 0 >proxy.log 2>&1 &
  cat >kubelet.yaml <<'END'
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
failSwapOn: false
failCgroupV1: false
cgroupsPerQOS: false
enforceNodeAllocatable: []
evictionHard: {memory.available: 100Mi}
imageGCHighThresholdPercent: 100
oomScoreAdj: 0
END
  kubelet --config kubelet.yaml --kubeconfig config --hostname-override node --node-ip 10.99.0.1 >kubelet.log 2>&1 &
  await kubelet.log kube wait --for condition=Ready node/node --timeout 1s
  await kubelet.log kube get serviceaccount default
}

# Applies manifests that then ask for so little CPU that a small machine has room for every pod.
apply_small() {
  sed -E -e '/requests: \{/s/cpu: "[0-9]+"/cpu: 100m/' -e '/requests:$/{n;s/cpu: .*/cpu: 100m/}' | kube apply -f -
}

run_export_job() {
  local part
  mkdir -m 777 parts
  kube apply -f - <<END
apiVersion: v1
kind: PersistentVolume
metadata: {name: parts}
spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteMany], hostPath: {path: $PWD/parts}}
END
  apply_small <"$manifests/export-job.yaml"
  await kubelet.log test -s parts/part-1.csv.gz.partial
  kube delete pod --selector batch.kubernetes.io/job-completion-index=0
  kube wait --for condition=Complete job/pegbox-export --timeout 15m
  expect 'resuming after' cat /var/log/pods/default_pegbox-export-0-*/export/*.log
  for part in {1..8}; do gzip -dc "parts/part-$part.csv.gz" | tail -n "+$((part == 1 ? 1 : 2))"; done >joined.csv
  read -ra options <<<"$(kube get job pegbox-export -o 'jsonpath={.spec.template.spec.containers[0].args[*]}')"
  "$build/bin/pegbox" --local export "${options[@]}" | cmp - joined.csv
  echo "Seen: the Job's parts hold the $(($(wc -l <joined.csv) - 1)) rows of the whole"
}

run_rolling_update() {
  local url calls=0 rollout
  kube kustomize "$manifests" | apply_small
  kube rollout status deployment/pegbox --timeout 5m
  url=http://$(kube get service pegbox-http -o 'jsonpath={.spec.clusterIP}'):8080/pegbox.v1.SolverService/ChooseMove
  local call=(curl --silent --show-error --fail --noproxy '*' --max-time 20 "$url"
    --json '{"rows": 5, "columns": 5, "rules": "BOXES_RULES_CLASSIC", "timeLimit": "0.1s"}')
  await proxy.log "${call[@]}"
  expect permission_denied curl --silent --noproxy '*' -H 'Host: other.example' "$url"
  expect fromDot "${call[@]}" -H 'Host: pegbox-http.default.svc' >/dev/null
  kube rollout restart deployment/pegbox
  kube rollout status deployment/pegbox --timeout 5m &
  rollout=$!
  # The old pods end some seconds after the rollout does.
  while kill -0 "$rollout" 2>/dev/null || (($(kube get pods --selector app.kubernetes.io/name=pegbox -o name | wc -l) > 3)); do
    expect fromDot "${call[@]}" >/dev/null
    calls=$((calls + 1))
  done
  wait "$rollout"
  echo "Seen: all $calls calls during a rolling update were answered"
}

if [[ ${1:-} == scenario ]]; then
  cd "$2"
  isolate_node
  start_runtime images.tar
  start_api_server
  trap '(($? == 0)) || { kube get pods -o wide; kube get events | tail -n 30; }' EXIT
  start_node
  run_export_job
  run_rolling_update
  exit
fi

((EUID == 0)) || fail "this check needs root"
need kubernetes pods
need_tools "kube-apiserver kubectl etcd" kubernetes-server kubernetes-client etcd
need_tools "kubelet kube-proxy" kubernetes-node
build_programs
build_pegbox_image
make_scratch
# Each pod begins with a container that only holds its namespaces.
mkdir "$scratch/pause"
printf 'FROM pegbox\nENTRYPOINT ["sleep", "infinity"]\n' >"$scratch/pause/Dockerfile"
build_image pegbox-pause "$scratch/pause"
with_engine build docker save --output "$scratch/images.tar" pegbox pegbox-pause
unshare --net --mount --pid --fork --kill-child --mount-proc "$0" scenario "$scratch"
