# Headless: the name gives every ready pod, and a client balances its calls with round_robin. A
# cluster address would balance connections, and so send all of one client's calls to one pod.
apiVersion: v1
kind: Service
metadata:
  name: pegbox
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: pegbox
  ports:
    - {name: grpc, port: 50051, appProtocol: kubernetes.io/h2c}
