# The page and the calls over HTTP, for an Ingress or for: kubectl port-forward service/pegbox-http 8080
apiVersion: v1
kind: Service
metadata:
  name: pegbox-http
spec:
  selector:
    app.kubernetes.io/name: pegbox
  ports:
    - {name: http, port: 8080, appProtocol: http}
