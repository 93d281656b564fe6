# kubectl apply -k docker/kubernetes
resources:
  - deployment.yaml
  - service.yaml
  - http-service.yaml
  - disruption-budget.yaml
# Name the image as your registry holds it.
images:
  - name: pegbox
    newName: pegbox
    newTag: latest
