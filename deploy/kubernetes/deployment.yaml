apiVersion: apps/v1
kind: Deployment
metadata:
  name: holdpoint
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {app.kubernetes.io/name: holdpoint}
  template:
    metadata:
      labels: {app.kubernetes.io/name: holdpoint}
    spec:
      # The pause below, 20 seconds for calls to finish, and 30 for requests.
      terminationGracePeriodSeconds: 60
      automountServiceAccountToken: false
      # They would add HOLDPOINT_* variables that are not settings.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: holdpoint}
      containers:
        - name: holdpoint
          image: holdpoint
          ports:
            - {name: http, containerPort: 8080}
            - {name: management, containerPort: 8081}
          envFrom:
            - configMapRef: {name: holdpoint}
            - secretRef: {name: holdpoint}
          env:
            - {name: HOLDPOINT_KEYSET_FILE, value: /run/keyset/master.keyset}
          volumeMounts:
            # No subPath: the file must follow the secret when a key is rotated.
            - {name: keyset, mountPath: /run/keyset, readOnly: true}
            - {name: tmp, mountPath: /tmp}
          startupProbe:
            httpGet: {path: /actuator/health/readiness, port: management}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /actuator/health/liveness, port: management}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: management}
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # Lets the pod leave the service's endpoints before it stops taking requests.
            preStop:
              exec: {command: [sleep, "5"]}
          resources:
            requests: {cpu: 500m, memory: 1Gi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
      volumes:
        - name: keyset
          secret: {secretName: holdpoint-keyset, defaultMode: 0440}
        - name: tmp
          emptyDir: {}
