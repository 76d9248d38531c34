name: regular-user-validation
description: The machines, upgrades, credentials and cluster-wide settings that SRE manages may not be changed.
webhook: {path: /regularuser-validation}
match:
  operations: [CREATE, UPDATE, DELETE, CONNECT]
refuseAnonymous: true
checks:
  - rules:
      - {apiGroups: [""], resources: [configmaps]}
    namespaces: [openshift-config]
    names: [user-ca-bundle]
    exempt:
      - classes: [platform]
    message: SRE manages the cluster's trust bundle. Change it in OpenShift Cluster Manager.

  - rules:
      - apiGroups:
          - machine.openshift.io
          - cloudcredential.openshift.io
          - managed.openshift.io
          - addons.managed.openshift.io
          - cloudingress.managed.openshift.io
          - ocmagent.managed.openshift.io
          - splunkforwarder.managed.openshift.io
          - upgrade.managed.openshift.io
        resources: ["*/*"]
      - {apiGroups: [autoscaling.openshift.io], resources: [clusterautoscalers, machineautoscalers]}
      - {apiGroups: [config.openshift.io], resources: [schedulers, apiservers, proxies]}
      - {apiGroups: [operator.openshift.io], resources: [kubeapiservers, openshiftapiservers]}
      - {apiGroups: [network.openshift.io], resources: [netnamespaces, netnamespaces/*]}
    exempt:
      - classes: [platform]
      - serviceAccounts: ["*:*"]
        rules:
          - {apiGroups: [cloudcredential.openshift.io], resources: [credentialsrequests/*]}
        reason: Third-party operators request their own credentials.
      - groups: &customerAdmins [cluster-admins, dedicated-admins, "system:serviceaccounts:dedicated-admin"]
        rules:
          - {apiGroups: [managed.openshift.io], resources: [customdomains/*]}
      - groups: *customerAdmins
        operations: [CREATE, UPDATE]
        rules:
          - {apiGroups: [network.openshift.io], resources: [netnamespaces/*]}
        exceptNames: [$managed]
        when: "!(variables.name in params.topLevelDomains)"
    message: SRE manages this resource. Make the change in OpenShift Cluster Manager, or open a support case.

  - rules:
      - {apiGroups: [config.openshift.io], resources: [clusterversions, clusterversions/status]}
    exempt:
      - classes: [kubeadmin, system-users]
        serviceAccounts: ["openshift-cluster-version:*", "openshift-managed-upgrade-operator:managed-upgrade-operator"]
    message: SRE runs this cluster's upgrades. Schedule one in OpenShift Cluster Manager.

  - rules:
      - {apiGroups: [machineconfiguration.openshift.io], resources: [machineconfigs, machineconfigpools]}
    exempt:
      - classes: [hive]
        groups: [cluster-admins]
        serviceAccounts:
          - openshift-machine-config-operator:*
          - openshift-cluster-node-tuning-operator:cluster-node-tuning-operator
          - openshift-sandboxed-containers-operator:default
    message: this reconfigures and reboots nodes. Ask a member of cluster-admins to make the change.
examples:
  - name: change the ClusterVersion
    expect: refused
    oldObject:
      apiVersion: config.openshift.io/v1
      kind: ClusterVersion
      metadata: {name: version}
      spec: {clusterID: 00000000-0000-4000-8000-000000000000}
    patch: {metadata: {labels: {example.com/team: blue}}}
  - name: create a MachineConfig
    expect: refused
    object: {apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfig, metadata: {name: 99-guardbee-example}}
  - name: change the cluster-wide proxy
    expect: refused
    oldObject: {apiVersion: config.openshift.io/v1, kind: Proxy, metadata: {name: cluster}, spec: {}}
    patch: {metadata: {labels: {example.com/team: blue}}}
  - name: delete the trust bundle
    expect: refused
    oldObject: {apiVersion: v1, kind: ConfigMap, metadata: {name: user-ca-bundle, namespace: openshift-config}}
  - name: create another ConfigMap beside it
    expect: admitted
    object: {apiVersion: v1, kind: ConfigMap, metadata: {name: guardbee-example, namespace: openshift-config}}
