# What guardrails share by name. A fleet can extend or replace each part but the deputies in guardbee.yaml.
classes:
  sre:
    - users: [backplane-cluster-admin]
      groups: ["system:serviceaccounts:openshift-backplane-srep"]
  hive:
    - users: ["system:admin"]
  kubeadmin:
    - users: ["kube:*"]
  operators:
    - users: ["system:apiserver", "system:kube-controller-manager", "system:hosted-cluster-config"]
      groups:
        - system:serviceaccounts:openshift
        - system:serviceaccounts:openshift-*
        - system:serviceaccounts:kube-*
        - system:serviceaccounts:redhat-*
      # GitOps applies customers' manifests.
      exceptGroups: ["system:serviceaccounts:openshift-gitops", "system:serviceaccounts:openshift-infra"]
    # So do the TemplateInstance controllers.
    - users: ["system:serviceaccount:openshift-infra:*"]
      exceptUsers: ["system:serviceaccount:openshift-infra:template-instance-*"]
  system-users:
    - users: ["system:*"]
      exceptUsers: ["system:serviceaccount:*", "system:customer-break-glass:*", "system:anonymous", "system:unauthenticated"]
  platform:
    - classes: [sre, hive, kubeadmin, operators, system-users]
      serviceAccounts:
        - hive:*
        - hypershift:*
        - ocm:*
        - multicluster-engine:*
        - multicluster-hub:*
        - open-cluster-management:*
        - open-cluster-management-*:*
  cleanup:
    - serviceAccounts: ["kube-system:namespace-controller", "kube-system:generic-garbage-collector"]
  anonymous:
    - users: ["system:anonymous", "system:unauthenticated"]

# These write what a customer describes, so no class or role exempts these requests. Each has a row in the table of the
# platform's requests. ReplicaSets and ReplicationControllers are left out: all that they add is pods, which are judged.
deputies:
  - classes: [operators]
    operations: [CREATE]
    rules: [{apiGroups: [""], resources: [pods]}]
  - serviceAccounts: ["openshift-infra:template-instance-*"]
    anywhere: true
    unclassed: true
  # OpenShift's API server writes a project's Namespace as itself, and whatever else the project request template holds.
  - serviceAccounts: ["openshift-apiserver:*"]
    rules: [{apiGroups: [""], resources: [namespaces]}, {apiGroups: [project.openshift.io], resources: [projects]}]
    anywhere: true
  - serviceAccounts: ["openshift-apiserver:*"]
    operations: [CREATE]
  # It calls itself to make a Build from a BuildConfig.
  - users: ["system:apiserver"]
    operations: [CREATE]
    rules: [{apiGroups: [build.openshift.io], resources: [builds]}]
  - serviceAccounts: ["openshift-infra:ingress-to-route-controller"]
    operations: [CREATE, UPDATE]
    rules: [{apiGroups: [route.openshift.io], resources: [routes]}]
  - serviceAccounts: ["openshift-infra:image-trigger-controller"]
    operations: [UPDATE]
    rules:
      - {apiGroups: [apps], resources: [deployments, daemonsets, statefulsets]}
      - {apiGroups: [batch], resources: [cronjobs]}
      - {apiGroups: [apps.openshift.io], resources: [deploymentconfigs]}
  - serviceAccounts: ["openshift-infra:image-import-controller"]
    rules: [{apiGroups: [image.openshift.io], resources: [imagestreamimports]}]
  - serviceAccounts: ["openshift-infra:unidling-controller", "kube-system:horizontal-pod-autoscaler"]
    operations: [UPDATE]
    rules:
      - {apiGroups: [apps], resources: [deployments/scale, replicasets/scale, statefulsets/scale]}
      - {apiGroups: [""], resources: [replicationcontrollers, replicationcontrollers/scale]}
      - {apiGroups: [apps.openshift.io], resources: [deploymentconfigs, deploymentconfigs/scale]}
  - serviceAccounts: ["kube-system:cronjob-controller"]
    operations: [CREATE]
    rules: [{apiGroups: [batch], resources: [jobs]}]
  - serviceAccounts: ["kube-system:statefulset-controller", "kube-system:ephemeral-volume-controller"]
    operations: [CREATE]
    rules: [{apiGroups: [""], resources: [persistentvolumeclaims]}]
  - serviceAccounts: ["kube-system:endpointslicemirroring-controller"]
    operations: [CREATE, UPDATE]
    rules: [{apiGroups: [discovery.k8s.io], resources: [endpointslices]}]

params:
  # The label and taint keys of the nodes that SRE manages.
  managedRoles: [node-role.kubernetes.io/master, node-role.kubernetes.io/control-plane, node-role.kubernetes.io/infra]
  # A namespace with one of these names would capture DNS lookups.
  topLevelDomains: [com, io, in]

variables:
  - name: allContainers
    expression: object.spec.containers + object.spec.?initContainers.orValue([]) + object.spec.?ephemeralContainers.orValue([])
  # The guardrail that uses this defines `tolerations`. A toleration with no key tolerates every taint.
  # Reading the value makes a toleration with another value a new violation.
  # It has no optional fields (.?), so that it can stand in a match condition on Kubernetes 1.28.
  - name: toleratedTaints
    expression: |
      variables.tolerations
        .map(t, {
          'key': has(t.key) && t.key != '' ? string(t.key) : has(t.operator) && t.operator == 'Exists' ? 'every taint' : '',
          'value': has(t.value) ? string(t.value) : '',
          'effect': has(t.effect) ? string(t.effect) : ''})
  # The garbage collector is exempt, and deletes an object whose owner is gone. So a new owner is as good as a delete.
  - name: newOwners
    expression: |
      (object.?metadata.?ownerReferences.orValue(dyn(null)) == null ? [] : object.metadata.ownerReferences)
        .filter(owner, !(owner in dyn(oldObject.?metadata.?ownerReferences.orValue([]))))
        .map(owner, 'the owner ' + owner.?kind.orValue('') + '/' + owner.?name.orValue(''))

managedNamespaces:
  - default
  - openshift
  - dedicated-admin
  - goalert
  - configure-goalert-operator
  - keycloak
  - kube-*
  - redhat-*
  - openshift-acm-policies
  - openshift-addon-operator
  - openshift-apiserver
  - openshift-apiserver-operator
  - openshift-aqua
  - openshift-authentication
  - openshift-authentication-operator
  - openshift-aws-vpce-operator
  - openshift-backplane
  - openshift-backplane-*
  - openshift-backplane-cee
  - openshift-backplane-csa
  - openshift-backplane-cse
  - openshift-backplane-csm
  - openshift-backplane-managed-scripts
  - openshift-backplane-mobb
  - openshift-backplane-srep
  - openshift-backplane-srep-ro
  - openshift-backplane-tam
  - openshift-catalogd
  - openshift-cloud-controller-manager
  - openshift-cloud-controller-manager-operator
  - openshift-cloud-credential-operator
  - openshift-cloud-ingress-operator
  - openshift-cloud-network-config-controller
  - openshift-cluster-api
  - openshift-cluster-csi-drivers
  - openshift-cluster-machine-approver
  - openshift-cluster-node-tuning-operator
  - openshift-cluster-olm-operator
  - openshift-cluster-samples-operator
  - openshift-cluster-storage-operator
  - openshift-cluster-version
  - openshift-codeready-workspaces
  - openshift-compliance
  - openshift-compliance-monkey
  - openshift-config
  - openshift-config-managed
  - openshift-config-operator
  - openshift-console
  - openshift-console-operator
  - openshift-console-user-settings
  - openshift-container-security
  - openshift-controller-manager
  - openshift-controller-manager-operator
  - openshift-custom-domains-operator
  - openshift-customer-monitoring
  - openshift-deployment-validation-operator
  - openshift-dns
  - openshift-dns-operator
  - openshift-etcd
  - openshift-etcd-operator
  - openshift-file-integrity
  - openshift-frr-k8s
  - openshift-host-network
  - openshift-image-registry
  - openshift-ingress
  - openshift-ingress-canary
  - openshift-ingress-operator
  - openshift-insights
  - openshift-kni-infra
  - openshift-kube-apiserver
  - openshift-kube-apiserver-operator
  - openshift-kube-controller-manager
  - openshift-kube-controller-manager-operator
  - openshift-kube-scheduler
  - openshift-kube-scheduler-operator
  - openshift-kube-storage-version-migrator
  - openshift-kube-storage-version-migrator-operator
  - openshift-logging
  - openshift-machine-api
  - openshift-machine-config-operator
  - openshift-managed-node-metadata-operator
  - openshift-managed-upgrade-operator
  - openshift-marketplace
  - openshift-monitoring
  - openshift-multus
  - openshift-must-gather-operator
  - openshift-network-console
  - openshift-network-diagnostics
  - openshift-network-node-identity
  - openshift-network-operator
  - openshift-nutanix-infra
  - openshift-oauth-apiserver
  - openshift-observability-operator
  - openshift-ocm-agent-operator
  - openshift-openstack-infra
  - openshift-operator-controller
  - openshift-operator-lifecycle-manager
  - openshift-operators
  - openshift-operators-redhat
  - openshift-osd-metrics
  - openshift-ovirt-infra
  - openshift-ovn-kubernetes
  - openshift-platform-operators
  - openshift-rbac-permissions
  - openshift-route-controller-manager
  - openshift-route-monitor-operator
  - openshift-scanning
  - openshift-sdn
  - openshift-security
  - openshift-service-ca
  - openshift-service-ca-operator
  - openshift-splunk-forwarder-operator
  - openshift-sre-*
  - openshift-sre-pruning
  - openshift-suricata
  - openshift-user-workload-monitoring
  - openshift-validation-webhook
  - openshift-velero
  - openshift-vsphere-infra
