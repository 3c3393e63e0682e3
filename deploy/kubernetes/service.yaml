# The management port is left out, so that no ingress can expose it. Prometheus scrapes the pods.
apiVersion: v1
kind: Service
metadata:
  name: holdpoint
spec:
  selector: {app.kubernetes.io/name: holdpoint}
  ports:
    - {name: http, port: 80, targetPort: http}
