# The status port has no login, so only the study's port is open to other pods. The node's probes are always let in.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: veilsum
spec:
  podSelector:
    matchLabels: {app: veilsum}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 7443}]
