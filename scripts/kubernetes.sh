# shellcheck shell=bash
# What the checks of the Kubernetes files share: an API server on loopback.

free_port() {
  python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

# It keeps its files in the current folder. Sets $port and $token.
start_api_server() {
  local etcd peer
  etcd=http://127.0.0.1:$(free_port) peer=http://127.0.0.1:$(free_port)
  etcd --data-dir etcd --listen-client-urls "$etcd" --advertise-client-urls "$etcd" \
    --listen-peer-urls "$peer" --initial-advertise-peer-urls "$peer" \
    --initial-cluster "default=$peer" >etcd.log 2>&1 &

  port=$(free_port) token=$(openssl rand -hex 16)
  echo "$token,admin,admin,system:masters" >tokens.csv
  openssl genrsa -out accounts.key 2048
  kube-apiserver --etcd-servers "$etcd" --bind-address 127.0.0.1 --secure-port "$port" \
    --advertise-address 127.0.0.1 --endpoint-reconciler-type none --cert-dir certificates \
    --service-cluster-ip-range 10.97.0.0/24 \
    --token-auth-file tokens.csv --authorization-mode RBAC --service-account-issuer pegbox \
    --service-account-key-file accounts.key --service-account-signing-key-file accounts.key \
    >api.log 2>&1 &
  await api.log kube get namespace default
}

kube() {
  kubectl --kubeconfig /dev/null --cache-dir cache --server "https://127.0.0.1:$port" \
    --certificate-authority certificates/apiserver.crt --token "$token" "$@"
}
