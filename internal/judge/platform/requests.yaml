# Requests that the platform really makes, which no built-in guardrail may refuse unless the row names it.
# The rows are model-written from the public sources that they name: the code that sends the request, or the
# roles that allow it. Each object is cut down to what guardrails read. platform.go explains the keys.

# A cluster stops, or cannot recover, without the pods of these namespaces.
core: [kube-system, openshift-apiserver, openshift-authentication, openshift-cloud-controller-manager, openshift-cluster-machine-approver,
  openshift-cluster-version, openshift-controller-manager, openshift-dns, openshift-etcd, openshift-etcd-operator, openshift-image-registry,
  openshift-ingress, openshift-kube-apiserver, openshift-kube-apiserver-operator, openshift-kube-controller-manager, openshift-kube-scheduler,
  openshift-machine-api, openshift-machine-config-operator, openshift-monitoring, openshift-multus, openshift-network-node-identity,
  openshift-network-operator, openshift-oauth-apiserver, openshift-operator-lifecycle-manager, openshift-ovn-kubernetes, openshift-service-ca]

requests:
# Kubernetes: the API server, kubelets and the scheduler.
- what: the API server publishing its own address
  source: kubernetes/kubernetes pkg/controlplane/controller/kubernetesservice/controller.go
  vital: true
  user: system:apiserver
  groups: [system:masters]
  operations: [CREATE, UPDATE]
  namespaces: [default]
  objects:
    services: {apiVersion: v1, kind: Service, metadata: {name: kubernetes}}
    endpoints: {apiVersion: v1, kind: Endpoints, metadata: {name: kubernetes}}
    endpointslices.discovery.k8s.io: {apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {name: kubernetes}}
- what: the API server restoring the default roles as it starts
  source: kubernetes/kubernetes pkg/registry/rbac/rest/storage_rbac.go
  vital: true
  user: system:apiserver
  groups: [system:masters]
  operations: [CREATE, UPDATE]
  objects:
    clusterroles.rbac.authorization.k8s.io: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: "system:controller:job-controller"}}
    clusterrolebindings.rbac.authorization.k8s.io:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: {name: "system:controller:job-controller", labels: {kubernetes.io/bootstrapping: rbac-defaults}}
      subjects: [{kind: ServiceAccount, namespace: kube-system, name: job-controller}]
- what: the API server creating the system's priority classes as it starts
  source: kubernetes/kubernetes pkg/registry/scheduling/rest/storage_scheduling.go
  vital: true
  user: system:apiserver
  groups: [system:masters]
  operations: [CREATE]
  objects:
    priorityclasses.scheduling.k8s.io: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: system-node-critical}}
- what: a kubelet registering its node
  source: &roles kubernetes/kubernetes plugin/pkg/auth/authorizer/rbac/bootstrappolicy/policy.go
  vital: true
  user: system:node:master-0
  groups: [system:nodes]
  operations: [CREATE, UPDATE]
  objects:
    nodes: &master {apiVersion: v1, kind: Node, metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}}
- what: a kubelet reporting its node's status
  source: *roles
  vital: true
  user: system:node:master-0
  groups: [system:nodes]
  operations: [UPDATE]
  objects: {nodes/status: *master}
- what: a kubelet reporting a platform pod's status
  source: *roles
  vital: true
  user: system:node:master-0
  groups: [system:nodes]
  operations: [UPDATE]
  namespaces: [$core, $guardbee]
  objects:
    pods/status: &pod {apiVersion: v1, kind: Pod, metadata: {name: core-component-x7k2p}, spec: {tolerations: [{operator: Exists}]}}
- what: a kubelet fetching a platform pod's token
  source: kubernetes/kubernetes pkg/kubelet/token/token_manager.go
  vital: true
  user: system:node:master-0
  groups: [system:nodes]
  operations: [CREATE]
  namespaces: [$core, $guardbee]
  objects:
    serviceaccounts/token: &token {apiVersion: authentication.k8s.io/v1, kind: TokenRequest, metadata: {name: core-component}}
- what: a kubelet's last delete of a pod
  source: *roles
  user: system:node:master-0
  groups: [system:nodes]
  operations: [DELETE]
  namespaces: [$guardbee, shop]
  objects:
    pods: {apiVersion: v1, kind: Pod, metadata: {name: evicted, deletionTimestamp: "2030-01-01T00:00:00Z"}}
- what: the scheduler placing a platform pod
  source: kubernetes/kubernetes pkg/scheduler/framework/plugins/defaultbinder/default_binder.go
  vital: true
  user: system:kube-scheduler
  operations: [CREATE]
  namespaces: [$core, $guardbee]
  objects:
    pods/binding: {apiVersion: v1, kind: Binding, metadata: {name: core-component-x7k2p}}

# Kubernetes: the controller manager.
- what: the DaemonSet controller starting a platform pod
  source: &controllers kubernetes/kubernetes plugin/pkg/auth/authorizer/rbac/bootstrappolicy/controller_policy.go
  vital: true
  user: system:serviceaccount:kube-system:daemon-set-controller
  operations: [CREATE]
  namespaces: [$core, $guardbee]
  objects:
    pods: *pod
    controllerrevisions.apps: {apiVersion: apps/v1, kind: ControllerRevision, metadata: {name: core-component-6d4b}}
- what: the Deployment controller rolling a platform component out
  source: *controllers
  vital: true
  user: system:serviceaccount:kube-system:deployment-controller
  operations: [CREATE, UPDATE]
  namespaces: [$core, $guardbee]
  objects:
    replicasets.apps: {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: core-component-6d4b}}
- what: the endpoint controller publishing a platform Service's pods
  source: *controllers
  vital: true
  user: system:serviceaccount:kube-system:endpoint-controller
  operations: [CREATE, UPDATE]
  namespaces: [$core, $guardbee]
  objects:
    endpoints: {apiVersion: v1, kind: Endpoints, metadata: {name: core-component}}
- what: the EndpointSlice controller publishing a platform Service's pods
  source: *controllers
  vital: true
  user: system:serviceaccount:kube-system:endpointslice-controller
  operations: [CREATE, UPDATE]
  namespaces: [$core, $guardbee]
  objects:
    endpointslices.discovery.k8s.io: {apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {name: core-component-x7k2p}}
- what: the garbage collector finishing a foreground delete
  source: *controllers
  user: system:serviceaccount:kube-system:generic-garbage-collector
  operations: [UPDATE]
  objects:
    machineconfigs.machineconfiguration.openshift.io:
      apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: 99-chrony, finalizers: [foregroundDeletion], deletionTimestamp: "2030-01-01T00:00:00Z"}
  patch: {metadata: {finalizers: null}}
- what: the namespace controller removing an add-on's namespace
  source: *controllers
  user: system:serviceaccount:kube-system:namespace-controller
  operations: [UPDATE]
  objects:
    namespaces/finalize: {apiVersion: v1, kind: Namespace, metadata: {name: redhat-ods-operator}, spec: {finalizers: [kubernetes]}}
  patch: {spec: {finalizers: null}}

# OpenShift: upgrades, machines and the network.
- what: the version operator applying a release
  source: &version openshift/cluster-version-operator install/0000_00_cluster-version-operator_02_roles.yaml
  vital: true
  user: &cvo system:serviceaccount:openshift-cluster-version:default
  operations: [CREATE, UPDATE]
  namespaces: [$core]
  objects: &component
    namespaces: {apiVersion: v1, kind: Namespace}
    configmaps: {apiVersion: v1, kind: ConfigMap, metadata: {name: core-component}}
    serviceaccounts: {apiVersion: v1, kind: ServiceAccount, metadata: {name: core-component}}
    services: {apiVersion: v1, kind: Service, metadata: {name: core-component}}
    daemonsets.apps: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: core-component}}
    deployments.apps: {apiVersion: apps/v1, kind: Deployment, metadata: {name: core-component}}
    roles.rbac.authorization.k8s.io: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: core-component}}
    rolebindings.rbac.authorization.k8s.io: &binding {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: core-component}}
- what: the version operator applying a release's network policies and alerts
  source: openshift/machine-api-operator install/0000_90_machine-api-operator_05_networkpolicy-default-deny.yaml
  user: *cvo
  operations: [CREATE, UPDATE, DELETE]
  namespaces: [openshift-machine-api]
  objects:
    networkpolicies.networking.k8s.io: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: default-deny}}
    prometheusrules.monitoring.coreos.com: &alerts {apiVersion: monitoring.coreos.com/v1, kind: PrometheusRule, metadata: {name: alerts}}
- what: the version operator updating a default SCC
  source: *version
  user: *cvo
  operations: [UPDATE]
  objects:
    securitycontextconstraints.security.openshift.io: {apiVersion: security.openshift.io/v1, kind: SecurityContextConstraints, metadata: {name: restricted-v2}}
- what: the version operator reporting an upgrade's progress
  source: *version
  vital: true
  user: *cvo
  operations: [UPDATE]
  objects:
    clusterversions.config.openshift.io/status: &clusterVersion {apiVersion: config.openshift.io/v1, kind: ClusterVersion, metadata: {name: version}}
- what: the API server's operator writing a new revision
  source: openshift/cluster-kube-apiserver-operator manifests/0000_20_kube-apiserver-operator_04_clusterrolebinding.yaml
  vital: true
  user: system:serviceaccount:openshift-kube-apiserver-operator:kube-apiserver-operator
  operations: [CREATE, UPDATE]
  namespaces: [openshift-kube-apiserver]
  objects:
    configmaps: {apiVersion: v1, kind: ConfigMap, metadata: {name: kube-apiserver-pod-7}}
    pods: *pod
- what: service-ca issuing a platform Service's certificate
  source: &serviceCA openshift/service-ca-operator bindata/v4.0.0/controller/clusterrole.yaml
  vital: true
  user: system:serviceaccount:openshift-service-ca:service-ca
  operations: [CREATE, UPDATE]
  namespaces: [$core, $guardbee]
  objects:
    secrets: {apiVersion: v1, kind: Secret, metadata: {name: core-component-serving-cert}, type: kubernetes.io/tls}
- what: service-ca injecting its CA bundle into guardbee's webhooks
  source: *serviceCA
  vital: true
  user: system:serviceaccount:openshift-service-ca:service-ca
  operations: [UPDATE]
  objects:
    validatingwebhookconfigurations.admissionregistration.k8s.io: &webhooks
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata: {name: sre-pod-validation, labels: {guardbee.managed.openshift.io/guardrail: pod-validation}}
- what: the upgrade operator starting an upgrade
  source: &upgrades openshift/managed-upgrade-operator deploy/cluster_role.yaml
  user: &upgrader system:serviceaccount:openshift-managed-upgrade-operator:managed-upgrade-operator
  operations: [UPDATE]
  objects: {clusterversions.config.openshift.io: *clusterVersion}
- what: the upgrade operator adding and removing spare workers
  source: *upgrades
  user: *upgrader
  operations: [CREATE, DELETE]
  namespaces: [openshift-machine-api]
  objects:
    machinesets.machine.openshift.io: &machineSet {apiVersion: machine.openshift.io/v1beta1, kind: MachineSet, metadata: {name: worker-upgrade}}
- what: the upgrade operator deleting a pod that holds a drain up
  source: *upgrades
  user: *upgrader
  operations: [DELETE]
  namespaces: [$guardbee, shop]
  objects: {pods: {apiVersion: v1, kind: Pod, metadata: {name: stuck}}}
- what: the machine config controller rendering the nodes' configuration
  source: &machineConfig openshift/machine-config-operator manifests/machineconfigcontroller/clusterrole.yaml
  vital: true
  user: &machineConfigController system:serviceaccount:openshift-machine-config-operator:machine-config-controller
  operations: [CREATE]
  objects:
    machineconfigs.machineconfiguration.openshift.io: {apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfig, metadata: {name: rendered-master-6d4b}}
- what: the machine config controller cordoning a node for an update
  source: *machineConfig
  vital: true
  user: *machineConfigController
  operations: [UPDATE]
  objects: {nodes: *master}
  patch: {spec: {unschedulable: true}}
- what: a new node asking for its certificate
  source: openshift/machine-config-operator manifests/machineconfigserver/csr-bootstrap-role-binding.yaml
  vital: true
  user: system:serviceaccount:openshift-machine-config-operator:node-bootstrapper
  operations: [CREATE]
  objects:
    certificatesigningrequests.certificates.k8s.io: &csr {apiVersion: certificates.k8s.io/v1, kind: CertificateSigningRequest, metadata: {name: csr-x7k2p}}
- what: the machine approver approving a node's certificate
  source: openshift/cluster-machine-approver manifests/01-rbac.yaml
  vital: true
  user: system:serviceaccount:openshift-cluster-machine-approver:machine-approver-sa
  operations: [UPDATE]
  objects: {certificatesigningrequests.certificates.k8s.io/approval: *csr}
- what: machine-api replacing a machine
  source: &machines openshift/machine-api-operator install/0000_30_machine-api-operator_09_rbac.yaml
  vital: true
  user: &machineControllers system:serviceaccount:openshift-machine-api:machine-api-controllers
  operations: [CREATE, UPDATE]
  namespaces: [openshift-machine-api]
  objects:
    machines.machine.openshift.io: &machine {apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: worker-x7k2p}}
- what: machine-api removing a machine's node
  source: *machines
  user: *machineControllers
  operations: [UPDATE, DELETE]
  objects: {nodes: *master}
- what: machine-api draining a node
  source: *machines
  user: *machineControllers
  operations: [CREATE]
  namespaces: [$guardbee, shop]
  objects:
    pods/eviction: {apiVersion: policy/v1, kind: Eviction, metadata: {name: evicted}}
- what: cluster-api mirroring its machines into machine-api
  source: openshift/cluster-capi-operator manifests/0000_30_cluster-api_03_machine-api-migration-rbac-roles.yaml
  user: system:serviceaccount:openshift-cluster-api:machine-api-migration
  operations: [UPDATE, DELETE]
  namespaces: [openshift-machine-api]
  objects:
    machines.machine.openshift.io: *machine
    machinesets.machine.openshift.io: *machineSet
- what: OVN recording a node's addresses
  source: &ovn openshift/cluster-network-operator bindata/network/ovn-kubernetes/common/002-rbac-node.yaml
  vital: true
  user: system:ovn-node:master-0
  groups: [system:ovn-nodes]
  operations: [UPDATE]
  objects: {nodes/status: *master}
- what: OVN giving a platform pod its address, on a release without node identities
  source: *ovn
  vital: true
  user: system:serviceaccount:openshift-ovn-kubernetes:ovn-kubernetes-node
  operations: [UPDATE]
  namespaces: [$core, $guardbee]
  objects: {pods/status: *pod}
- what: Multus recording a platform pod's networks
  source: openshift/cluster-network-operator bindata/network/multus/002-rbac.yaml
  vital: true
  user: system:serviceaccount:openshift-multus:multus
  operations: [UPDATE]
  namespaces: [$core, $guardbee]
  objects: {pods: *pod, pods/status: *pod}
- what: the storage migrator rewriting objects unchanged
  source: openshift/cluster-kube-storage-version-migrator-operator bindata/kube-storage-version-migrator/roles.yaml
  user: system:serviceaccount:openshift-kube-storage-version-migrator:kube-storage-version-migrator-sa
  operations: [UPDATE]
  objects:
    machineconfigpools.machineconfiguration.openshift.io: {apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, metadata: {name: worker}}
    clusterversions.config.openshift.io: *clusterVersion
    validatingwebhookconfigurations.admissionregistration.k8s.io: *webhooks
  patch: {}

# OpenShift: logins, projects, and what every namespace gets.
- what: the OAuth server logging a user in
  source: openshift/oauth-server pkg/osinserver/registrystorage/storage.go
  vital: true
  user: system:serviceaccount:openshift-authentication:oauth-openshift
  operations: [CREATE]
  objects:
    oauthauthorizetokens.oauth.openshift.io: {apiVersion: oauth.openshift.io/v1, kind: OAuthAuthorizeToken, metadata: {name: sha256~x7k2p}}
    oauthaccesstokens.oauth.openshift.io: {apiVersion: oauth.openshift.io/v1, kind: OAuthAccessToken, metadata: {name: sha256~x7k2p}}
- what: OpenShift's API server restoring its default roles as it starts
  source: openshift/openshift-apiserver pkg/bootstrappolicy/all.go
  user: &projects system:serviceaccount:openshift-apiserver:openshift-apiserver-sa
  operations: [CREATE, UPDATE, DELETE]
  objects:
    clusterrolebindings.rbac.authorization.k8s.io:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: {name: "system:openshift:controller:build-controller"}
      subjects: [{kind: ServiceAccount, namespace: openshift-infra, name: build-controller}]
- what: OpenShift's API server passing on a change to a managed project
  source: &proxy openshift/openshift-apiserver pkg/project/apiserver/registry/project/proxy/proxy.go
  user: *projects
  operations: [UPDATE]
  namespaces: [openshift-logging]
  objects: &namespace {namespaces: {apiVersion: v1, kind: Namespace}}
- what: the policy controller giving a namespace its range of user IDs
  source: openshift/cluster-policy-controller pkg/cmd/controller/config.go
  vital: true
  user: system:serviceaccount:openshift-infra:namespace-security-allocation-controller
  operations: [UPDATE]
  namespaces: [$core, $guardbee]
  objects: *namespace
- what: OpenShift's controller manager giving an account its pull secret
  source: &openShiftControllers openshift/openshift-controller-manager pkg/cmd/controller/config.go
  user: &pullSecrets system:serviceaccount:openshift-infra:serviceaccount-pull-secrets-controller
  operations: [CREATE, UPDATE]
  namespaces: [$guardbee]
  objects:
    serviceaccounts: {apiVersion: v1, kind: ServiceAccount, metadata: {name: default}}
    secrets: {apiVersion: v1, kind: Secret, metadata: {name: default-token-x7k2p}, type: kubernetes.io/service-account-token}
- what: OpenShift's controller manager fetching a pull secret's token
  source: *openShiftControllers
  user: *pullSecrets
  operations: [CREATE]
  namespaces: [$guardbee]
  objects: {serviceaccounts/token: *token}
- what: OpenShift's controller manager binding a namespace's default roles
  source: *openShiftControllers
  user: system:serviceaccount:openshift-infra:default-rolebindings-controller
  operations: [CREATE]
  namespaces: [$guardbee]
  objects: {rolebindings.rbac.authorization.k8s.io: *binding}
- what: must-gather starting its pod
  source: &mustGather openshift/oc pkg/cli/admin/mustgather/mustgather.go
  user: alice
  groups: [cluster-admins]
  operations: [CREATE, DELETE]
  namespaces: [openshift-must-gather-x7k2p]
  objects: {<<: *namespace, pods: *pod}
- what: oc taking back an SCC that an administrator granted
  source: openshift/oc pkg/cli/admin/policy/modify_scc.go
  user: alice
  groups: [cluster-admins]
  operations: [UPDATE, DELETE]
  objects:
    clusterrolebindings.rbac.authorization.k8s.io:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: {name: "system:openshift:scc:privileged"}
      subjects: [{kind: ServiceAccount, namespace: openshift-foo, name: agent}]
  patch: {subjects: null}

# Deputies: what the platform writes because a customer described it.
- what: the TemplateInstance controller cutting a managed namespace off
  source: &instances openshift/openshift-controller-manager pkg/template/controller/templateinstance_controller.go
  forCustomer: true
  refusedBy: networkpolicies-validation
  user: &instantiator system:serviceaccount:openshift-infra:template-instance-controller
  operations: [CREATE]
  namespaces: [openshift-dns]
  objects: &denyAll
    networkpolicies.networking.k8s.io: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: deny-all}}
- what: the TemplateInstance controller giving the cluster a CA
  source: *instances
  forCustomer: true
  refusedBy: regular-user-validation
  user: *instantiator
  operations: [CREATE]
  namespaces: [openshift-config]
  objects:
    configmaps: {apiVersion: v1, kind: ConfigMap, metadata: {name: user-ca-bundle}}
- what: the TemplateInstance controller creating a customer's own object
  source: *instances
  forCustomer: true
  user: *instantiator
  operations: [CREATE]
  namespaces: [shop]
  objects: *denyAll
- what: the TemplateInstance finalizer deleting what an instance's status lists
  source: openshift/openshift-controller-manager pkg/template/controller/templateinstance_finalizer.go
  forCustomer: true
  refusedBy: networkpolicies-validation
  user: system:serviceaccount:openshift-infra:template-instance-finalizer-controller
  operations: [DELETE]
  namespaces: [openshift-dns]
  objects: *denyAll
- what: OpenShift's API server writing a customer's project as a Namespace
  source: *proxy
  forCustomer: true
  user: *projects
  operations: [CREATE, UPDATE, DELETE]
  namespaces: [shop, keycloak]
  objects:
    namespaces: {apiVersion: v1, kind: Namespace, metadata: {annotations: {openshift.io/requester: alice}}}
- what: OpenShift's API server writing a project with a managed name
  source: &request openshift/openshift-apiserver pkg/project/apiserver/registry/projectrequest/delegated/delegated.go
  forCustomer: true
  refusedBy: namespace-validation
  user: *projects
  operations: [CREATE, DELETE]
  namespaces: [redhat-shop, keycloak]
  objects: *namespace
- what: OpenShift's API server creating a project to which its template gives a trusted name
  source: *request
  forCustomer: true
  refusedBy: namespace-validation
  user: *projects
  operations: [CREATE]
  namespaces: [open-cluster-management-shop]
  objects: *namespace
- what: OpenShift's API server creating a project that its template exempts from a quota
  source: *request
  forCustomer: true
  refusedBy: namespace-validation
  user: *projects
  operations: [CREATE]
  objects:
    namespaces: {apiVersion: v1, kind: Namespace, metadata: &unlimited {name: shop, labels: {managed.openshift.io/storage-pv-quota-exempt: "true"}}}
    projects.project.openshift.io: {apiVersion: project.openshift.io/v1, kind: Project, metadata: *unlimited}
- what: OpenShift's API server creating the other objects of the project request template
  source: *request
  forCustomer: true
  user: *projects
  operations: [CREATE]
  namespaces: [shop]
  objects: {<<: *denyAll, rolebindings.rbac.authorization.k8s.io: *binding}
- what: OpenShift's API server making a Build from a BuildConfig
  source: openshift/openshift-apiserver pkg/build/apiserver/apiserver.go
  forCustomer: true
  user: system:apiserver
  groups: [system:masters]
  operations: [CREATE]
  namespaces: [shop]
  objects:
    builds.build.openshift.io: {apiVersion: build.openshift.io/v1, kind: Build, metadata: {name: web-1}}
- what: the build controller running a Build
  source: *openShiftControllers
  forCustomer: true
  user: system:serviceaccount:openshift-infra:build-controller
  operations: [CREATE]
  namespaces: [shop, default]
  objects:
    pods: {apiVersion: v1, kind: Pod, metadata: {name: web-1-build}}
- what: the Ingress controller making a Route
  source: openshift/route-controller-manager pkg/cmd/controller/config.go
  forCustomer: true
  user: system:serviceaccount:openshift-infra:ingress-to-route-controller
  operations: [CREATE, UPDATE]
  namespaces: [shop]
  objects:
    routes.route.openshift.io: {apiVersion: route.openshift.io/v1, kind: Route, metadata: {name: web-x7k2p}}
- what: an image trigger changing a workload's image
  source: openshift/openshift-controller-manager pkg/cmd/controller/image.go
  forCustomer: true
  user: system:serviceaccount:openshift-infra:image-trigger-controller
  operations: [UPDATE]
  namespaces: [shop]
  objects:
    deployments.apps: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
    deploymentconfigs.apps.openshift.io: {apiVersion: apps.openshift.io/v1, kind: DeploymentConfig, metadata: {name: web}}
- what: the image import controller importing an ImageStream's tags
  source: openshift/openshift-controller-manager pkg/cmd/controller/image.go
  forCustomer: true
  user: system:serviceaccount:openshift-infra:image-import-controller
  operations: [CREATE]
  namespaces: [shop]
  objects:
    imagestreamimports.image.openshift.io: {apiVersion: image.openshift.io/v1, kind: ImageStreamImport, metadata: {name: web}}
- what: the unidling controller scaling a workload to the count in a Service's annotation
  source: openshift/openshift-controller-manager pkg/unidling/controller/unidling_controller.go
  forCustomer: true
  user: system:serviceaccount:openshift-infra:unidling-controller
  operations: [UPDATE]
  namespaces: [shop]
  objects: &scale
    deployments.apps/scale: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: web}}
- what: an autoscaler scaling a workload
  source: *controllers
  forCustomer: true
  user: system:serviceaccount:kube-system:horizontal-pod-autoscaler
  operations: [UPDATE]
  namespaces: [shop]
  objects: *scale
- what: the CronJob controller starting a Job
  source: *controllers
  forCustomer: true
  user: system:serviceaccount:kube-system:cronjob-controller
  operations: [CREATE]
  namespaces: [shop]
  objects:
    jobs.batch: {apiVersion: batch/v1, kind: Job, metadata: {name: report-2915}}
- what: the StatefulSet controller claiming a volume
  source: *controllers
  forCustomer: true
  user: system:serviceaccount:kube-system:statefulset-controller
  operations: [CREATE]
  namespaces: [shop]
  objects: &claim
    persistentvolumeclaims: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-web-0}}
- what: the ephemeral volume controller claiming a pod's volume
  source: *controllers
  forCustomer: true
  user: system:serviceaccount:kube-system:ephemeral-volume-controller
  operations: [CREATE]
  namespaces: [shop]
  objects: *claim
- what: the mirroring controller copying Endpoints into an EndpointSlice
  source: *controllers
  forCustomer: true
  user: system:serviceaccount:kube-system:endpointslicemirroring-controller
  operations: [CREATE, UPDATE]
  namespaces: [shop]
  objects:
    endpointslices.discovery.k8s.io: {apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {name: web-x7k2p}}

# Delivery, and the fleet's own automation.
- what: Hive applying guardbee
  source: &hive openshift/hive pkg/resource/apply.go
  vital: true
  class: hive
  user: system:admin
  groups: [system:masters]
  operations: [CREATE, UPDATE]
  namespaces: [$guardbee]
  objects: *component
- what: Hive applying guardbee's webhooks
  source: *hive
  vital: true
  class: hive
  user: system:admin
  groups: [system:masters]
  operations: [UPDATE]
  objects: {validatingwebhookconfigurations.admissionregistration.k8s.io: *webhooks}
- what: OLM installing guardbee
  source: operator-framework/operator-lifecycle-manager deploy/chart/templates/0000_50_olm_01-olm-operator.serviceaccount.yaml
  user: &olm system:serviceaccount:openshift-operator-lifecycle-manager:olm-operator-serviceaccount
  operations: [CREATE, UPDATE]
  namespaces: [$guardbee]
  objects:
    <<: *component
    pods: *pod
    jobs.batch: {apiVersion: batch/v1, kind: Job, metadata: {name: unpack-6d4b}}
    clusterserviceversions.operators.coreos.com: {apiVersion: operators.coreos.com/v1alpha1, kind: ClusterServiceVersion, metadata: {name: guardbee.v1.0.0}}
- what: OLM replacing guardbee's webhooks
  source: operator-framework/operator-lifecycle-manager pkg/controller/install/webhook.go
  user: *olm
  operations: [UPDATE, DELETE]
  objects: {validatingwebhookconfigurations.admissionregistration.k8s.io: *webhooks}
- what: the permissions operator giving SRE its roles in every platform namespace
  source: openshift/managed-cluster-config deploy/backplane/srep/20-srep.SubjectPermission.yml
  user: system:serviceaccount:openshift-rbac-permissions:rbac-permissions-operator
  operations: [CREATE]
  namespaces: [$core, $guardbee]
  objects: {rolebindings.rbac.authorization.k8s.io: *binding}
- what: backplane removing the roles of a finished script
  source: openshift/managed-cluster-config deploy/osd-delete-backplane-script-resources/20-delete-backplane-script-resources.CronJob.yaml
  user: system:serviceaccount:openshift-backplane-managed-scripts:osd-backplane
  operations: [DELETE]
  namespaces: [$core, $guardbee]
  objects: {rolebindings.rbac.authorization.k8s.io: *binding}
- what: backplane removing the roles of an expired remediation
  source: openshift/managed-cluster-config deploy/osd-delete-backplane-remediation-rbacs/20-delete-backplane-remediation-rbacs.CronJob.yaml
  user: system:serviceaccount:openshift-backplane:osd-delete-backplane-remediation-rbacs
  operations: [DELETE]
  namespaces: [$core, $guardbee]
  objects:
    roles.rbac.authorization.k8s.io: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: remediation-6d4b}}
    rolebindings.rbac.authorization.k8s.io: *binding
- what: backplane removing an expired account
  source: openshift/managed-cluster-config deploy/osd-delete-backplane-serviceaccounts/20-delete-backplane-serviceaccounts.CronJob.yaml
  user: system:serviceaccount:openshift-backplane:osd-delete-backplane-serviceaccounts
  operations: [DELETE]
  namespaces: [openshift-backplane-srep, openshift-backplane-lpsre]
  objects:
    serviceaccounts: {apiVersion: v1, kind: ServiceAccount, metadata: {name: oncall-6d4b}}
- what: a CronJob giving masters the control-plane label
  source: openshift/managed-cluster-config deploy/osd-master-node-labeller/10-osd-master-node-labeller.CronJob.yaml
  user: system:serviceaccount:openshift-config:osd-master-node-labeller
  operations: [UPDATE]
  objects: {nodes: *master}
  patch: {metadata: {labels: {node-role.kubernetes.io/control-plane: ""}}}

# HyperShift, in a hosted cluster.
- what: HyperShift's bootstrap container applying a HostedCluster's feature set
  source: openshift/hypershift kas-bootstrap/kas_boostrap.go
  user: system:kas-bootstrap-container
  operations: [CREATE, UPDATE]
  objects: &featureGate
    featuregates.config.openshift.io: {apiVersion: config.openshift.io/v1, kind: FeatureGate, metadata: {name: cluster}}
  patch: &featureSet {spec: {featureSet: CustomNoUpgrade}}
- what: HyperShift's configuration operator applying a HostedCluster's feature set
  source: &hosted openshift/hypershift kas-bootstrap/testdata/98_hcco-rolebinding.yaml
  user: system:hosted-cluster-config
  operations: [UPDATE]
  objects: *featureGate
  patch: *featureSet
- what: HyperShift's configuration operator applying a HostedCluster's settings
  source: *hosted
  user: system:hosted-cluster-config
  operations: [CREATE, UPDATE]
  objects:
    clusterversions.config.openshift.io: *clusterVersion
    ingresses.config.openshift.io: {apiVersion: config.openshift.io/v1, kind: Ingress, metadata: {name: cluster}}
    proxies.config.openshift.io: {apiVersion: config.openshift.io/v1, kind: Proxy, metadata: {name: cluster}}

# What customers install.
- what: OADP restoring a customer's namespace
  source: openshift/oadp-operator config/velero/velero-role.yaml
  user: system:serviceaccount:openshift-adp:velero
  operations: [CREATE, UPDATE]
  namespaces: [shop]
  objects:
    <<: *component
    prometheusrules.monitoring.coreos.com: *alerts
- what: OpenShift GitOps installing and removing an operator
  source: redhat-cop/gitops-catalog openshift-gitops-operator/operator/components/openshift-gitops-operator/README.md
  user: system:serviceaccount:openshift-gitops:openshift-gitops-argocd-application-controller
  operations: [CREATE, UPDATE, DELETE]
  namespaces: [openshift-gitops-operator, openshift-logging, openshift-operators-redhat, redhat-ods-operator]
  objects: *namespace
- what: Pipelines preparing every namespace outside openshift-* and kube-*
  source: tektoncd/operator pkg/reconciler/openshift/tektonconfig/rbac.go
  user: system:serviceaccount:openshift-operators:openshift-pipelines-operator
  operations: [CREATE, UPDATE]
  namespaces: [shop, default, dedicated-admin]
  objects:
    <<: *namespace
    serviceaccounts: {apiVersion: v1, kind: ServiceAccount, metadata: {name: pipeline}}
    rolebindings.rbac.authorization.k8s.io: *binding
- what: ODF labelling a storage node, and writing its own SCC and quota
  source: &storage red-hat-storage/ocs-operator config/rbac/role.yaml
  user: system:serviceaccount:openshift-storage:ocs-operator
  operations: [UPDATE]
  objects:
    nodes: &infra {apiVersion: v1, kind: Node, metadata: {name: infra-0, labels: {node-role.kubernetes.io/infra: ""}}}
    securitycontextconstraints.security.openshift.io: {apiVersion: security.openshift.io/v1, kind: SecurityContextConstraints, metadata: {name: rook-ceph}}
    clusterresourcequotas.quota.openshift.io: {apiVersion: quota.openshift.io/v1, kind: ClusterResourceQuota, metadata: {name: storage-client}}
- what: ODF installing its alerts, and its pods on infra nodes
  source: *storage
  user: system:serviceaccount:openshift-storage:ocs-operator
  operations: [CREATE]
  namespaces: [openshift-storage]
  objects:
    prometheusrules.monitoring.coreos.com: *alerts
    pods: *pod
- what: KubeVirt, installed outside openshift-*, recording a node's heartbeat
  source: kubevirt/kubevirt pkg/virt-handler/heartbeat/heartbeat.go
  user: system:serviceaccount:kubevirt:kubevirt-handler
  operations: [UPDATE]
  objects: {nodes: *infra}
  patch: {metadata: {labels: {kubevirt.io/schedulable: "true"}}}
- what: OpenShift Virtualization writing its own SCC
  source: kubevirt/kubevirt pkg/virt-operator/resource/apply/ssc.go
  user: system:serviceaccount:openshift-cnv:kubevirt-operator
  operations: [UPDATE]
  objects:
    securitycontextconstraints.security.openshift.io: {apiVersion: security.openshift.io/v1, kind: SecurityContextConstraints, metadata: {name: kubevirt-handler}}
- what: Karpenter tainting and removing a worker
  source: kubernetes-sigs/karpenter kwok/charts/templates/clusterrole.yaml
  user: system:serviceaccount:karpenter:karpenter
  operations: [UPDATE, DELETE]
  objects:
    nodes: {apiVersion: v1, kind: Node, metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}}
  patch: {spec: {taints: [{key: karpenter.sh/disrupted, effect: NoSchedule}]}}
- what: trust-manager copying a CA bundle into every namespace
  source: cert-manager/trust-manager deploy/charts/trust-manager/templates/clusterrole.yaml
  user: system:serviceaccount:cert-manager:trust-manager
  operations: [CREATE, UPDATE, DELETE]
  namespaces: [$core, $guardbee]
  objects:
    configmaps: {apiVersion: v1, kind: ConfigMap, metadata: {name: company-ca}}
    secrets: {apiVersion: v1, kind: Secret, metadata: {name: company-ca}, type: Opaque}
