# Labels positions in parts, one to a pod, each of which solves with --local and needs no server:
#
#   kubectl apply -f docker/kubernetes/export-job.yaml
#
# The parts land in the claim pegbox-export, as part-1.csv.gz and so on. A pod that is replaced goes on
# from where the last one stopped. Name your image here, and keep PARTS equal to `completions`.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: pegbox-export
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: pegbox-export
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 4
  backoffLimitPerIndex: 4
  podFailurePolicy:
    rules:
      # Bad options stay bad.
      - {action: FailJob, onExitCodes: {operator: In, values: [2]}}
      - {action: Ignore, onPodConditions: [{type: DisruptionTarget}]}
  template:
    spec:
      restartPolicy: Never
      enableServiceLinks: false
      automountServiceAccountToken: false
      # As the first process of its container, the command would otherwise not die of SIGTERM.
      shareProcessNamespace: true
      securityContext: {fsGroup: 65534}
      containers:
        - name: export
          image: pegbox
          imagePullPolicy: IfNotPresent
          env:
            - {name: PARTS, value: "8"}
          # Kubernetes counts from 0, and --shard from 1. It reads $$ as one $.
          command:
            - sh
            - -c
            - |
              part=$$((JOB_COMPLETION_INDEX + 1))
              exec pegbox --local export "$@" --shard "$part/$PARTS" \
                --gzip --output "/export/part-$part.csv.gz" --resume
            - sh
          args: [--sample=400000, --undrawn=16..30, --size=5x5, --rules=classic, --move-values]
          resources:
            requests: {cpu: "1", memory: 1280Mi}
            limits: {cpu: "1", memory: 1280Mi}
          volumeMounts:
            - {name: export, mountPath: /export}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
      volumes:
        - name: export
          persistentVolumeClaim: {claimName: pegbox-export}
