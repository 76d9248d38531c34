# The guardrail that guards guardbee itself. protection.go fills in $namespace, $server and $secret, and
# adds the fleet's maintainers. Its policy ignores errors, so no expression here may be able to fail.
name: guardbee-protection
description: The webhooks that enforce these guardrails, and the server behind them, may not be changed or deleted.
match:
  operations: [CREATE, UPDATE, DELETE, CONNECT]
  # This spares every other namespace the cost. Objects outside namespaces always match.
  namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: "$namespace"}}
# Most operators are left out, because many create whatever a customer asks for.
exempt:
  - classes: [hive, kubeadmin, system-users]
    serviceAccounts:
      - kube-system:*
      - openshift-operator-lifecycle-manager:*
      - openshift-package-operator:*
      - openshift-service-ca:*
  - users: ["system:serviceaccount:openshift-infra:*"]
    exceptUsers: ["system:serviceaccount:openshift-infra:template-instance-*"]
    rules:
      - {apiGroups: [""], resources: [namespaces, namespaces/finalize, serviceaccounts, serviceaccounts/token, secrets]}
      - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings]}
    reason: OpenShift's controllers prepare every namespace. They may not run a Build, a DeploymentConfig or a TemplateInstance here.
  - serviceAccounts: ["openshift-multus:*", "openshift-ovn-kubernetes:*", "openshift-sdn:*"]
    operations: [UPDATE]
    rules:
      - {apiGroups: [""], resources: [namespaces, pods, pods/status]}
    reason: The network plugins record each pod's addresses.
  - serviceAccounts: ["openshift-machine-config-operator:*", "openshift-managed-upgrade-operator:*"]
    operations: [DELETE]
    rules:
      - {apiGroups: [""], resources: [pods]}
    reason: An upgrade deletes the pods that hold a drain up.
  - serviceAccounts: ["openshift-rbac-permissions:*"]
    rules: &access
      - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings]}
    reason: This operator gives SRE its access to every platform namespace.
  - serviceAccounts: ["openshift-backplane-managed-scripts:osd-backplane", "openshift-backplane:osd-delete-backplane-remediation-rbacs"]
    operations: [DELETE]
    rules: *access
    reason: Backplane removes the access that SRE's scripts and remediations were given.
checks:
  - operations: [UPDATE, DELETE]
    rules:
      - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations, mutatingwebhookconfigurations]}
    # OLM writes the configurations itself, with labels of its own.
    protects: |
      object.?metadata.?labels[?'guardbee.managed.openshift.io/guardrail'].hasValue() ||
      object.?metadata.?labels[?'olm.owner.namespace'].orValue('') == '$namespace'
    message: this webhook enforces one of SRE's guardrails. If the guardrail is in your way, open a support case.

  # The server takes a configuration with this label for an exception.
  - operations: [CREATE, UPDATE]
    rules:
      - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations]}
    protects: object.?metadata.?labels[?'guardbee.managed.openshift.io/exception'].hasValue()
    message: only SRE can grant an exception from a guardrail. If one is in your way, open a support case.

  - namespaces: ["$namespace"]
    rules:
      # A status subresource can change labels and annotations. Evictions stay open, for drains.
      - apiGroups: [""]
        resources: [namespaces, namespaces/*, configmaps, secrets, serviceaccounts, serviceaccounts/token, services, services/*, endpoints,
          pods, pods/status, pods/ephemeralcontainers, pods/resize, pods/binding, bindings, pods/exec, pods/attach, pods/portforward, pods/proxy,
          replicationcontrollers, replicationcontrollers/*, resourcequotas, limitranges]
      - {apiGroups: [discovery.k8s.io], resources: [endpointslices]}
      - {apiGroups: [networking.k8s.io], resources: [networkpolicies]}
      - {apiGroups: [policy], resources: [poddisruptionbudgets]}
      - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings]}
      # With these, a customer could ask an exempt controller to act. Any other controller is refused when it acts.
      - {apiGroups: [apps, batch], resources: ["*/*"]}
      - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers]}
      - {apiGroups: [operators.coreos.com], resources: [catalogsources, clusterserviceversions, installplans, operatorgroups, subscriptions]}
    exempt:
      - serviceAccounts: ["*:*"]
        rules:
          - {apiGroups: [""], resources: [configmaps, secrets]}
        exceptNames: ["$server*", "$secret", kube-root-ca.crt, openshift-service-ca.crt]
        reason: Controllers such as trust-manager copy a CA bundle into every namespace, and stop at their first error.
    message: &closed this namespace runs the server that enforces SRE's guardrails. If one is in your way, open a support case.

  # The controller manager fills a Secret of this type with a service account's token.
  - namespaces: ["$namespace"]
    rules:
      - {apiGroups: [""], resources: [secrets]}
    protects: object.?type.orValue('') == 'kubernetes.io/service-account-token'
    message: *closed
