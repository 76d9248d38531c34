name: clusterroles-validation
description: The ClusterRoles that the platform and SRE depend on may not be deleted.
match:
  operations: [DELETE]
  rules:
    - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles]}
refuseAnonymous: true
exempt:
  - classes: [platform]
checks:
  - names:
      - cluster-admin
      - admin
      - edit
      - view
      - backplane-*
      - system:admin
      - system:node
      - system:node-proxier
      - system:kube-scheduler
      - system:kube-controller-manager
    message: the platform depends on this role. To take access away, remove a binding of your own instead.
examples:
  - name: delete cluster-admin
    expect: refused
    oldObject: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: cluster-admin}}
  - name: delete a role of your own
    expect: admitted
    oldObject: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: guardbee-example}}
