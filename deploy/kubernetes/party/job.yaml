# A study ends, so a party is a job. A new pod resumes from the volume.
apiVersion: batch/v1
kind: Job
metadata:
  name: veilsum
spec:
  backoffLimit: 100
  podReplacementPolicy: Failed
  podFailurePolicy:
    rules:
      # Bad input and a failed check need a person.
      - action: FailJob
        onExitCodes: {operator: In, values: [2, 3]}
  template:
    metadata:
      labels: {app: veilsum}
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        # Otherwise every mount would open the key files to the group, and they would be refused.
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: veilsum
          image: veilsum:0.1.0
          ports:
            - {name: status, containerPort: 7444}
          startupProbe:
            tcpSocket: {port: status}
            periodSeconds: 5
            failureThreshold: 120
          livenessProbe:
            tcpSocket: {port: status}
          readinessProbe:
            httpGet: {path: /health, port: status}
          resources:
            requests: {cpu: "1", memory: 2Gi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: veilsum}
        - name: tmp
          emptyDir: {}
