# docs/deployment.md shows how to make the two secrets first. Set your own image and address below.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - service.yaml
  - disruption-budget.yaml
images:
  - name: holdpoint
    newName: registry.example.com/holdpoint
    newTag: 0.1.0
configMapGenerator:
  - name: holdpoint
    literals:
      - HOLDPOINT_PUBLIC_URL=https://holdpoint.example.com
      - SPRING_DATASOURCE_URL=jdbc:postgresql://postgres:5432/holdpoint
      - SPRING_DATASOURCE_USERNAME=holdpoint
      - LOGGING_STRUCTURED_FORMAT_CONSOLE=ecs
