# A whole organization in four pods. It uses the service account of cronjob.yaml.
# envsubst '$TFCENSUS_IMAGE $TFCENSUS_FROM' <indexed-job.yaml | kubectl apply --filename -
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: tfcensus-shards
spec:
  # The pods may be on different nodes, so it needs a storage class such as EFS's.
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 10Gi
---
apiVersion: batch/v1
kind: Job
metadata:
  name: tfcensus-shards
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  backoffLimitPerIndex: 1
  activeDeadlineSeconds: 2700
  template:
    spec:
      serviceAccountName: tfcensus
      restartPolicy: Never
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: tfcensus
          image: ${TFCENSUS_IMAGE}
          workingDir: /audits
          command:
            - sh
            - -c
            - |
              # Exit 3 is an audit with gaps, which the report will show.
              tfcensus scan --organization --role-name tfcensus --shard "$JOB_COMPLETION_INDEX/4" --fail-on never \
                --output "json=shard-$JOB_COMPLETION_INDEX.json" || [ $? = 3 ]
          env:
            - name: TFCENSUS_FROM
              value: "${TFCENSUS_FROM}"
            - name: AWS_EC2_METADATA_DISABLED
              value: "true"
          resources:
            requests: { cpu: "1", memory: 1Gi }
            limits: { memory: 2Gi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: audits, mountPath: /audits }
      volumes:
        - name: audits
          persistentVolumeClaim: { claimName: tfcensus-shards }
---
# It starts suspended. Resume it when the shards have ended, whether or not they passed.
apiVersion: batch/v1
kind: Job
metadata:
  name: tfcensus-report
spec:
  suspend: true
  # A retry would take the failed run for its baseline, find nothing new, and pass.
  backoffLimit: 0
  template:
    spec:
      automountServiceAccountToken: false
      restartPolicy: Never
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: tfcensus
          image: ${TFCENSUS_IMAGE}
          workingDir: /audits
          command:
            - sh
            - -c
            - |
              if [ -e audit.json ]; then set -- --baseline audit.json; fi
              exec tfcensus report shard-*.json "$@" --fail-on new \
                --output text --output json=audit.json --output html=audit.html
          resources:
            requests: { cpu: "1", memory: 1Gi }
            limits: { memory: 4Gi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: audits, mountPath: /audits }
      volumes:
        - name: audits
          persistentVolumeClaim: { claimName: tfcensus-shards }
