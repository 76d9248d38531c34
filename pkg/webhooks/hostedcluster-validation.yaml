name: hostedcluster-validation
description: A HostedCluster may be deleted only by the controllers that own it.
placement:
  clusters: [classic]
  selector: {matchLabels: {ext-hypershift.openshift.io/cluster-type: management-cluster}}
match:
  operations: [DELETE]
  rules:
    - {apiGroups: [hypershift.openshift.io], resources: [hostedclusters]}
refuseAnonymous: true
# This stops an administrator's slip, so SRE is not exempt.
exemptOnlyListed: true
exempt:
  - serviceAccounts: ["open-cluster-management-agent:klusterlet-work-sa"]
checks:
  - message: this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it.
examples:
  - name: delete one as SRE
    expect: refused
    user: backplane-cluster-admin
    oldObject: &cluster {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {name: example, namespace: clusters}}
  - name: delete it as the work agent
    expect: admitted
    user: system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa
    oldObject: *cluster
