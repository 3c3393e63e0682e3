apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: holdpoint
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: holdpoint}
