apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: team}
spec:
  validationFailureAction: Enforce
  rules:
    - name: limits
      match: {resources: {kinds: [Pod], namespaces: [limits]}}
      validate:
        pattern: {spec: {containers: [{(image): "!*:debug", resources: {limits: {memory: "<=1Gi"}}}]}}
    - name: lifetime
      match: {resources: {kinds: [Pod], namespaces: [lifetime]}}
      validate:
        deny: {conditions: {any: [{key: "{{ request.object.metadata.labels.lifetime || '0s' }}", operator: GreaterThan, value: 8h}]}}
    - name: verbs
      match: {resources: {kinds: [ClusterRole], names: [team-*]}}
      validate:
        foreach:
          - list: request.object.rules[]
            deny: {conditions: {all: [{key: bind, operator: AnyIn, value: "{{ element.verbs }}"}]}}
    - name: proxy
      match: {resources: {kinds: [Pod], namespaces: [proxy]}}
      mutate:
        patchStrategicMerge: {spec: {containers: [{(image): "proxy*", workingDir: /proxy}]}}
