name: hostedcontrolplane-validation
description: A HostedControlPlane may be deleted only by the controllers that own it.
placement:
  clusters: [classic]
  selector: {matchLabels: {ext-hypershift.openshift.io/cluster-type: management-cluster}}
match:
  operations: [DELETE]
  rules:
    - {apiGroups: [hypershift.openshift.io], resources: [hostedcontrolplanes]}
refuseAnonymous: true
# This stops an administrator's slip, so SRE is not exempt.
exemptOnlyListed: true
exempt:
  - serviceAccounts:
      - open-cluster-management-agent:klusterlet-work-sa
      - kube-system:generic-garbage-collector
      - hypershift:operator
      - "*:cluster-api"
      - "*:control-plane-pki-operator"
checks:
  - message: this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it.
examples:
  - name: delete one as SRE
    expect: refused
    user: backplane-cluster-admin
    oldObject: &plane {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, metadata: {name: example, namespace: clusters}}
  - name: delete it as the HyperShift operator
    expect: admitted
    user: system:serviceaccount:hypershift:operator
    oldObject: *plane
