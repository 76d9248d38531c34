name: prometheusrule-validation
description: PrometheusRules in managed namespaces may not be created, changed or deleted.
placement: {clusters: [classic]}
match:
  operations: [CREATE, UPDATE, DELETE]
  rules:
    - {apiGroups: [monitoring.coreos.com], resources: [prometheusrules]}
refuseAnonymous: true
variables:
  - name: product
    expression: object.?metadata.?labels[?'app.kubernetes.io/name'].orValue('')
exempt:
  - classes: [hive, kubeadmin, operators]
  - users: ["*"]
    when: "(request.operation == 'CREATE' ? variables.product : oldVariables.product) == 'stackrox'"
    reason: StackRox installs its own rules.
checks:
  - namespaces: [$managed]
    exceptNamespaces: [openshift-customer-monitoring, openshift-user-workload-monitoring]
    message: rules in managed namespaces page SRE. Put yours in a namespace of your own, with user workload monitoring.
examples:
  - name: add a rule to the platform's monitoring
    expect: refused
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: PrometheusRule
      metadata: {name: guardbee-example, namespace: openshift-monitoring}
      spec: {}
  - name: add one to user workload monitoring
    expect: admitted
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: PrometheusRule
      metadata: {name: guardbee-example, namespace: openshift-user-workload-monitoring}
      spec: {}
