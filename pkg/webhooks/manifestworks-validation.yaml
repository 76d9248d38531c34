name: manifestworks-validation
description: A ManifestWork may be deleted only by the controllers that own it.
placement:
  clusters: [classic]
  selector:
    matchExpressions:
      - {key: ext-hypershift.openshift.io/cluster-type, operator: In, values: [service-cluster]}
      - {key: api.openshift.com/environment, operator: NotIn, values: [integration]}
match:
  operations: [DELETE]
  rules:
    - {apiGroups: [work.open-cluster-management.io], resources: [manifestworks]}
refuseAnonymous: true
# This stops an administrator's slip, so SRE is not exempt.
exemptOnlyListed: true
exempt:
  - serviceAccounts:
      - ocm:ocm
      - kube-system:generic-garbage-collector
      - kube-system:namespace-controller
      - multicluster-engine:ocm-foundation-sa
      - multicluster-engine:managedcluster-import-controller-v2
      - multicluster-hub:grc-policy-addon-sa
checks:
  - message: this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it.
examples:
  - name: delete one as SRE
    expect: refused
    user: backplane-cluster-admin
    oldObject: &work {apiVersion: work.open-cluster-management.io/v1, kind: ManifestWork, metadata: {name: example, namespace: clusters}}
  - name: delete it as OpenShift Cluster Manager
    expect: admitted
    user: system:serviceaccount:ocm:ocm
    oldObject: *work
