name: hcpnamespace-validation
description: The namespaces of hosted control planes may be deleted only by the controllers that own them.
placement:
  clusters: [classic]
  selector:
    matchExpressions:
      - {key: ext-hypershift.openshift.io/cluster-type, operator: In, values: [management-cluster, service-cluster]}
match:
  operations: [DELETE]
  rules:
    - {apiGroups: [""], resources: [namespaces]}
refuseAnonymous: true
# This stops an administrator's slip, so SRE is not exempt.
exemptOnlyListed: true
exempt:
  - classes: [hive]
  - serviceAccounts:
      - open-cluster-management-agent:klusterlet-work-sa
      - open-cluster-management-agent:klusterlet
      - hypershift:operator
      - ocm:ocm
      - kube-system:namespace-controller
checks:
  - names: [ocm-staging-*, ocm-production-*, ocm-integration-*, klusterlet-*, hs-mc-*]
    message: this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it.
examples:
  - name: delete a control plane's namespace as SRE
    expect: refused
    user: backplane-cluster-admin
    oldObject: &namespace {apiVersion: v1, kind: Namespace, metadata: {name: ocm-production-example}}
  - name: delete it as the HyperShift operator
    expect: admitted
    user: system:serviceaccount:hypershift:operator
    oldObject: *namespace
