apiVersion: apps/v1
kind: Deployment
metadata:
  name: pegbox
spec:
  replicas: 3
  # Cluster DNS is cached for 30 s. An old pod stays until clients can have learnt of its successor.
  minReadySeconds: 35
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: pegbox
  template:
    metadata:
      labels:
        app.kubernetes.io/name: pegbox
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
    spec:
      # The Service named pegbox would otherwise put PEGBOX_* variables in the environment.
      enableServiceLinks: false
      automountServiceAccountToken: false
      # Longer than the pause before the stop and the server's --grace together.
      terminationGracePeriodSeconds: 20
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: pegbox
      containers:
        - name: server
          image: pegbox
          imagePullPolicy: IfNotPresent
          env:
            - {name: NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}
          args:
            - --http-listen=0.0.0.0:8080
            # The names that HTTP answers to, besides localhost and IP addresses. Add your Ingress's.
            - --http-host=pegbox-http,pegbox-http.$(NAMESPACE),pegbox-http.$(NAMESPACE).svc
            - --http-host=pegbox-http.$(NAMESPACE).svc.cluster.local
            - --metrics-listen=0.0.0.0:9464
            - --memory=1GiB
            - --log-format=json
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: http, containerPort: 8080}
            - {name: metrics, containerPort: 9464}
          # The server stays within --memory and 128 MiB, and takes --threads from the CPU limit.
          resources:
            requests: {cpu: "2", memory: 1280Mi}
            limits: {cpu: "2", memory: 1280Mi}
          # gRPC probes cannot use TLS. With TLS, make each `exec: {command: [pegbox, health]}`.
          startupProbe:
            grpc: {port: 50051}
            periodSeconds: 1
            failureThreshold: 120
          readinessProbe:
            grpc: {port: 50051}
            periodSeconds: 5
          livenessProbe:
            grpc: {port: 50051}
            periodSeconds: 10
            timeoutSeconds: 5
          # Lets the Service drop this pod before the server stops listening.
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
