name: customresourcedefinitions-validation
description: The CustomResourceDefinitions of the cluster's monitoring stack may not be created, changed or deleted.
placement: {clusters: [classic]}
match:
  operations: [CREATE, UPDATE, DELETE]
  rules:
    - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions]}
refuseAnonymous: true
exempt:
  - classes: [hive, operators]
checks:
  - names:
      - alertmanagerconfigs.monitoring.coreos.com
      - alertmanagers.monitoring.coreos.com
      - podmonitors.monitoring.coreos.com
      - probes.monitoring.coreos.com
      - prometheusagents.monitoring.coreos.com
      - prometheuses.monitoring.coreos.com
      - prometheusrules.monitoring.coreos.com
      - scrapeconfigs.monitoring.coreos.com
      - servicemonitors.monitoring.coreos.com
      - thanosrulers.monitoring.coreos.com
    message: the cluster's own monitoring depends on this definition. Install your Prometheus operator without its CRDs.
examples:
  - name: change the ServiceMonitor definition
    expect: refused
    oldObject:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: servicemonitors.monitoring.coreos.com}
      spec:
        group: monitoring.coreos.com
        scope: Namespaced
        names: {plural: servicemonitors, kind: ServiceMonitor}
        versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
    patch: {metadata: {labels: {example.com/team: blue}}}
  - name: define a resource of your own
    expect: admitted
    object:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: examples.guardbee.example.com}
      spec:
        group: guardbee.example.com
        scope: Namespaced
        names: {plural: examples, kind: Example}
        versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
