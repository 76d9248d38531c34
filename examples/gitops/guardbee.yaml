apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
rings:
  - name: canary
    selector:
      matchLabels: {example.com/ring: canary}
  - name: rest
