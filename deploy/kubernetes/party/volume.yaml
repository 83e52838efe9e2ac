# Keys, state, the audit log, the input files and the results.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: veilsum
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 20Gi
