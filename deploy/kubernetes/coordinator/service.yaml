# The load balancer must pass TCP through: sites check the coordinator's own certificate.
apiVersion: v1
kind: Service
metadata:
  name: veilsum
spec:
  type: LoadBalancer
  selector: {app: veilsum}
  ports:
    - {name: study, port: 7443}
