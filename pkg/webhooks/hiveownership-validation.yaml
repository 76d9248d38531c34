name: hiveownership-validation
description: A ClusterResourceQuota that Hive manages may not be changed or deleted.
placement: {clusters: [classic]}
match:
  operations: [UPDATE, DELETE]
  rules:
    - {apiGroups: [quota.openshift.io], resources: [clusterresourcequotas]}
  objectSelector: {matchLabels: {hive.openshift.io/managed: "true"}}
refuseAnonymous: true
exempt:
  - classes: [hive, kubeadmin]
  - serviceAccounts: ["kube-system:generic-garbage-collector"]
checks:
  - message: SRE manages this quota. Change your cluster's quota in OpenShift Cluster Manager.
examples:
  - name: take a managed quota away from Hive
    expect: refused
    oldObject:
      apiVersion: quota.openshift.io/v1
      kind: ClusterResourceQuota
      metadata: {name: loadbalancer-quota, labels: {hive.openshift.io/managed: "true"}}
      spec: {selector: {}, quota: {}}
    patch: {metadata: {labels: {hive.openshift.io/managed: null}}}
  - name: delete a quota of your own
    expect: admitted
    oldObject:
      apiVersion: quota.openshift.io/v1
      kind: ClusterResourceQuota
      metadata: {name: guardbee-example}
      spec: {selector: {}, quota: {}}
