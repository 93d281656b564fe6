apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: pegbox
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: pegbox
