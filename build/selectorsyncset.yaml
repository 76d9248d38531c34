apiVersion: template.openshift.io/v1
kind: Template
metadata:
  name: selectorsyncset-template
objects:
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    annotations:
      guardbee.managed.openshift.io/rings: default
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-core
  spec:
    applyBehavior: CreateOrUpdate
    clusterDeploymentSelector:
      matchLabels:
        api.openshift.com/managed: "true"
    resourceApplyMode: Upsert
    resources:
    - apiVersion: v1
      kind: Namespace
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"v1","kind":"Namespace","metadata":{"annotations":{"openshift.io/node-selector":""},"labels":{"openshift.io/cluster-monitoring":"true"},"name":"openshift-validation-webhook"}}'
          openshift.io/node-selector: ""
        labels:
          openshift.io/cluster-monitoring: "true"
        name: openshift-validation-webhook
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"v1","kind":"ServiceAccount","metadata":{"name":"validation-webhook","namespace":"openshift-validation-webhook"}}'
        name: validation-webhook
        namespace: openshift-validation-webhook
    - apiVersion: v1
      data:
        guardbee.yaml: |
          apiVersion: guardbee.managed.openshift.io/v1
          kind: Configuration
      kind: ConfigMap
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"v1","data":{"guardbee.yaml":""},"kind":"ConfigMap","metadata":{"name":"validation-webhook-config","namespace":"openshift-validation-webhook"}}'
        name: validation-webhook-config
        namespace: openshift-validation-webhook
    - apiVersion: v1
      kind: Service
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"v1","kind":"Service","metadata":{"annotations":{"service.beta.openshift.io/serving-cert-secret-name":"webhook-cert"},"labels":{"app":"validation-webhook"},"name":"validation-webhook","namespace":"openshift-validation-webhook"},"spec":{"ports":[{"name":"https","port":443,"protocol":"TCP","targetPort":5000},{"name":"metrics","port":8080,"protocol":"TCP","targetPort":8080}],"selector":{"app":"validation-webhook"},"type":"ClusterIP"}}'
          service.beta.openshift.io/serving-cert-secret-name: webhook-cert
        labels:
          app: validation-webhook
        name: validation-webhook
        namespace: openshift-validation-webhook
      spec:
        ports:
        - name: https
          port: 443
          protocol: TCP
          targetPort: 5000
        - name: metrics
          port: 8080
          protocol: TCP
          targetPort: 8080
        selector:
          app: validation-webhook
        type: ClusterIP
    - apiVersion: apps/v1
      kind: DaemonSet
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"apps/v1","kind":"DaemonSet","metadata":{"labels":{"app":"validation-webhook"},"name":"validation-webhook","namespace":"openshift-validation-webhook"},"spec":{"selector":{"matchLabels":{"app":"validation-webhook"}},"template":{"metadata":{"annotations":{"guardbee.managed.openshift.io/configuration":"08ddbabe09f3672b","openshift.io/required-scc":"restricted-v2"},"labels":{"app":"validation-webhook"}},"spec":{"affinity":{"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchExpressions":[{"key":"node-role.kubernetes.io/master","operator":"Exists"}]},{"matchExpressions":[{"key":"node-role.kubernetes.io/control-plane","operator":"Exists"}]}]}}},"automountServiceAccountToken":false,"containers":[{"args":["serve","--listen=:5000","--metrics-listen=:8080","--tls-cert=/service-certs/tls.crt","--tls-key=/service-certs/tls.key","--config=/etc/guardbee/guardbee.yaml"],"command":["guardbee"],"env":[{"name":"GUARDBEE_MEMORY_LIMIT","valueFrom":{"resourceFieldRef":{"divisor":"1","resource":"limits.memory"}}}],"image":"${REGISTRY_IMG}@${IMAGE_DIGEST}","imagePullPolicy":"IfNotPresent","livenessProbe":{"httpGet":{"path":"/healthz","port":8080},"initialDelaySeconds":10,"periodSeconds":20,"timeoutSeconds":5},"name":"webhooks","ports":[{"containerPort":5000,"name":"https","protocol":"TCP"},{"containerPort":8080,"name":"metrics","protocol":"TCP"}],"readinessProbe":{"httpGet":{"path":"/readyz","port":8080},"periodSeconds":5,"timeoutSeconds":3},"resources":{"limits":{"memory":"256Mi"},"requests":{"cpu":"10m","memory":"64Mi"}},"securityContext":{"allowPrivilegeEscalation":false,"capabilities":{"drop":["ALL"]},"readOnlyRootFilesystem":true,"runAsNonRoot":true,"seccompProfile":{"type":"RuntimeDefault"}},"terminationMessagePolicy":"FallbackToLogsOnError","volumeMounts":[{"mountPath":"/service-certs","name":"service-certs","readOnly":true},{"mountPath":"/etc/guardbee","name":"config","readOnly":true}]}],"priorityClassName":"system-cluster-critical","securityContext":{"runAsNonRoot":true,"seccompProfile":{"type":"RuntimeDefault"}},"serviceAccountName":"validation-webhook","terminationGracePeriodSeconds":45,"tolerations":[{"key":"node-role.kubernetes.io/master","operator":"Exists"},{"key":"node-role.kubernetes.io/control-plane","operator":"Exists"}],"volumes":[{"name":"service-certs","secret":{"secretName":"webhook-cert"}},{"configMap":{"name":"validation-webhook-config"},"name":"config"}]}},"updateStrategy":{"rollingUpdate":{"maxSurge":1,"maxUnavailable":0},"type":"RollingUpdate"}}}'
        labels:
          app: validation-webhook
        name: validation-webhook
        namespace: openshift-validation-webhook
      spec:
        selector:
          matchLabels:
            app: validation-webhook
        template:
          metadata:
            annotations:
              guardbee.managed.openshift.io/configuration: 08ddbabe09f3672b
              openshift.io/required-scc: restricted-v2
            labels:
              app: validation-webhook
          spec:
            affinity:
              nodeAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  nodeSelectorTerms:
                  - matchExpressions:
                    - key: node-role.kubernetes.io/master
                      operator: Exists
                  - matchExpressions:
                    - key: node-role.kubernetes.io/control-plane
                      operator: Exists
            automountServiceAccountToken: false
            containers:
            - args:
              - serve
              - --listen=:5000
              - --metrics-listen=:8080
              - --tls-cert=/service-certs/tls.crt
              - --tls-key=/service-certs/tls.key
              - --config=/etc/guardbee/guardbee.yaml
              command:
              - guardbee
              env:
              - name: GUARDBEE_MEMORY_LIMIT
                valueFrom:
                  resourceFieldRef:
                    divisor: "1"
                    resource: limits.memory
              image: ${REGISTRY_IMG}@${IMAGE_DIGEST}
              imagePullPolicy: IfNotPresent
              livenessProbe:
                httpGet:
                  path: /healthz
                  port: 8080
                initialDelaySeconds: 10
                periodSeconds: 20
                timeoutSeconds: 5
              name: webhooks
              ports:
              - containerPort: 5000
                name: https
                protocol: TCP
              - containerPort: 8080
                name: metrics
                protocol: TCP
              readinessProbe:
                httpGet:
                  path: /readyz
                  port: 8080
                periodSeconds: 5
                timeoutSeconds: 3
              resources:
                limits:
                  memory: 256Mi
                requests:
                  cpu: 10m
                  memory: 64Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
                runAsNonRoot: true
                seccompProfile:
                  type: RuntimeDefault
              terminationMessagePolicy: FallbackToLogsOnError
              volumeMounts:
              - mountPath: /service-certs
                name: service-certs
                readOnly: true
              - mountPath: /etc/guardbee
                name: config
                readOnly: true
            priorityClassName: system-cluster-critical
            securityContext:
              runAsNonRoot: true
              seccompProfile:
                type: RuntimeDefault
            serviceAccountName: validation-webhook
            terminationGracePeriodSeconds: 45
            tolerations:
            - key: node-role.kubernetes.io/master
              operator: Exists
            - key: node-role.kubernetes.io/control-plane
              operator: Exists
            volumes:
            - name: service-certs
              secret:
                secretName: webhook-cert
            - configMap:
                name: validation-webhook-config
              name: config
        updateStrategy:
          rollingUpdate:
            maxSurge: 1
            maxUnavailable: 0
          type: RollingUpdate
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    annotations:
      guardbee.managed.openshift.io/rings: default
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-monitoring
  spec:
    applyBehavior: CreateOrUpdate
    clusterDeploymentSelector:
      matchLabels:
        api.openshift.com/managed: "true"
    resourceApplyMode: Upsert
    resources:
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"rbac.authorization.k8s.io/v1","kind":"Role","metadata":{"name":"prometheus-k8s","namespace":"openshift-validation-webhook"},"rules":[]}'
        name: prometheus-k8s
        namespace: openshift-validation-webhook
      rules:
      - apiGroups:
        - ""
        resources:
        - services
        - endpoints
        - pods
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - discovery.k8s.io
        resources:
        - endpointslices
        verbs:
        - get
        - list
        - watch
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"rbac.authorization.k8s.io/v1","kind":"RoleBinding","metadata":{"name":"prometheus-k8s","namespace":"openshift-validation-webhook"},"roleRef":{"apiGroup":"rbac.authorization.k8s.io","kind":"Role","name":"prometheus-k8s"},"subjects":[{"kind":"ServiceAccount","name":"prometheus-k8s","namespace":"openshift-monitoring"}]}'
        name: prometheus-k8s
        namespace: openshift-validation-webhook
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: prometheus-k8s
      subjects:
      - kind: ServiceAccount
        name: prometheus-k8s
        namespace: openshift-monitoring
    - apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"monitoring.coreos.com/v1","kind":"ServiceMonitor","metadata":{"name":"validating-webhook-metrics","namespace":"openshift-validation-webhook"},"spec":{"endpoints":[{"interval":"30s","port":"metrics"}],"selector":{"matchLabels":{"app":"validation-webhook"}}}}'
        name: validating-webhook-metrics
        namespace: openshift-validation-webhook
      spec:
        endpoints:
        - interval: 30s
          port: metrics
        selector:
          matchLabels:
            app: validation-webhook
    - apiVersion: monitoring.coreos.com/v1
      kind: PrometheusRule
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"monitoring.coreos.com/v1","kind":"PrometheusRule","metadata":{"name":"validation-webhook","namespace":"openshift-validation-webhook"},"spec":{"groups":[]}}'
        name: validation-webhook
        namespace: openshift-validation-webhook
      spec:
        groups:
        - name: guardbee
          rules:
          - expr: |
              sum by (guardrail) (
                increase(guardbee_reviews_total{namespace="openshift-validation-webhook", verdict="denied", dry_run="false"}[10m])
                or label_replace(
                  increase(apiserver_validating_admission_policy_check_total{policy=~"sre-.+", enforcement_action="deny"}[10m]),
                  "guardrail", "$1", "policy", "sre-(.+)"))
            record: guardbee:denials:increase10m
          - alert: GuardbeeFailingOpen
            annotations:
              description: The API server admits requests because its calls to {{ $labels.name }} fail.
              runbook_url: https://github.com/guardbee/guardbee/blob/main/docs/operations.md#guardbeefailingopen
              summary: A guardrail's webhook is failing open.
            expr: sum by (name) (rate(apiserver_admission_webhook_fail_open_count{name=~`.+\.\Qmanaged.openshift.io\E`}[5m])) > 0
            for: 10m
            labels:
              namespace: openshift-validation-webhook
              severity: warning
          - alert: GuardbeeDown
            annotations:
              description: Only native policies, where the cluster has them, are enforcing the guardrails.
              runbook_url: https://github.com/guardbee/guardbee/blob/main/docs/operations.md#guardbeedown
              summary: No guardbee server is up.
            expr: absent(up{namespace="openshift-validation-webhook", service="validation-webhook"} == 1)
            for: 5m
            labels:
              namespace: openshift-validation-webhook
              severity: critical
          - alert: GuardbeeEvaluationErrors
            annotations:
              description: '{{ $labels.guardrail }} cannot evaluate requests ({{ $labels.cause }}). In deny mode it refuses them.'
              runbook_url: https://github.com/guardbee/guardbee/blob/main/docs/operations.md#guardbeeevaluationerrors
              summary: A guardrail cannot evaluate requests.
            expr: |
              sum by (guardrail, cause) (
                rate(guardbee_errors_total{namespace="openshift-validation-webhook"}[10m])
                or label_replace(label_replace(
                  rate(apiserver_validating_admission_policy_check_total{policy=~"sre-.+", error_type=~"compile_error|out_of_budget"}[10m]),
                  "guardrail", "$1", "policy", "sre-(.+)"), "cause", "$1", "error_type", "(.+)")) > 0
            for: 15m
            labels:
              namespace: openshift-validation-webhook
              severity: warning
          - alert: GuardbeeCertificateExpiring
            annotations:
              description: Once it has expired, every webhook call fails.
              runbook_url: https://github.com/guardbee/guardbee/blob/main/docs/operations.md#guardbeecertificateexpiring
              summary: guardbee's serving certificate expires within 14 days.
            expr: min(guardbee_certificate_expiry_timestamp_seconds{namespace="openshift-validation-webhook"}) - time() < 14 * 86400
            for: 15m
            labels:
              namespace: openshift-validation-webhook
              severity: warning
          - alert: GuardbeeConfigurationRefused
            annotations:
              description: The last good one is in force, but a pod that restarts will not come up.
              runbook_url: https://github.com/guardbee/guardbee/blob/main/docs/operations.md#guardbeeconfigurationrefused
              summary: guardbee has refused its new configuration.
            expr: min(guardbee_configuration_valid{namespace="openshift-validation-webhook"}) == 0
            for: 10m
            labels:
              namespace: openshift-validation-webhook
              severity: warning
          - alert: GuardbeeBindingsUnreadable
            annotations:
              description: Nobody is exempt by ClusterRole until it can.
              runbook_url: https://github.com/guardbee/guardbee/blob/main/docs/operations.md#guardbeebindingsunreadable
              summary: guardbee cannot read role bindings.
            expr: max(guardbee_role_bindings_unreadable{namespace="openshift-validation-webhook"}) == 1
            for: 10m
            labels:
              namespace: openshift-validation-webhook
              severity: warning
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    annotations:
      guardbee.managed.openshift.io/rings: default
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-policies
  spec:
    applyBehavior: CreateOrUpdate
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: Exists
      - key: hive.openshift.io/version-major-minor
        operator: NotIn
        values:
        - "4.0"
        - "4.1"
        - "4.2"
        - "4.3"
        - "4.4"
        - "4.5"
        - "4.6"
        - "4.7"
        - "4.8"
        - "4.9"
        - "4.10"
        - "4.11"
        - "4.12"
        - "4.13"
        - "4.14"
        - "4.15"
        - "4.16"
      matchLabels:
        api.openshift.com/managed: "true"
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"clusterrolebindings-validation"},"name":"sre-clusterrolebindings-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"exemptWhen1"},{"expression":"","name":"caller2"},{"expression":"","name":"exemptWhen2"},{"expression":"","name":"caller3"},{"expression":"","name":"caller4"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"excused"},{"expression":"","name":"caller5"},{"expression":"","name":"anonymous"},{"expression":"","name":"check0Keeps"},{"expression":"","name":"check0KeepsStored"},{"expression":"","name":"check0Lost"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"},{"expression":"","name":"check1Protects"},{"expression":"","name":"check1ProtectsStored"},{"expression":"","name":"check1Keeps"},{"expression":"","name":"check1KeepsStored"},{"expression":"","name":"check1Lost"},{"expression":"","name":"check1Refuses"},{"expression":"","name":"check1RefusesText"},{"expression":"","name":"check2Protects"},{"expression":"","name":"check2ProtectsStored"},{"expression":"","name":"check2Changes"},{"expression":"","name":"check2Refuses"},{"expression":"","name":"check2RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: clusterrolebindings-validation
        name: sre-clusterrolebindings-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(((((request.userInfo.username in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || request.userInfo.username.startsWith('kube:') || (request.userInfo.username.startsWith('system:serviceaccount:') && (request.userInfo.username.startsWith('system:serviceaccount:hive:') || request.userInfo.username.startsWith('system:serviceaccount:hypershift:') || request.userInfo.username.startsWith('system:serviceaccount:ocm:') || request.userInfo.username.startsWith('system:serviceaccount:multicluster-engine:') || request.userInfo.username.startsWith('system:serviceaccount:multicluster-hub:') || request.userInfo.username.startsWith('system:serviceaccount:open-cluster-management:') || request.userInfo.username.startsWith('system:serviceaccount:open-cluster-management-')))) || (request.userInfo.username.startsWith('system:') && !((request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || (request.userInfo.username.startsWith('system:serviceaccount:') || request.userInfo.username.startsWith('system:customer-break-glass:')))))) || request.userInfo.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops')))))) || (request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'])))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && 'guardbee:webhook-probe' in request.userInfo.groups)
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - rbac.authorization.k8s.io
            apiVersions:
            - '*'
            operations:
            - UPDATE
            - DELETE
            resources:
            - clusterrolebindings
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'clusterrolebindings-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''clusterrolebindings-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'clusterrolebindings-validation refuses this request: the platform needs this access. Change only the subjects that you added.'
          messageExpression: 'variables.check0Refuses ? ''clusterrolebindings-validation refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + (size(variables.check0Lost) > 3 ? '' and '' + string(size(variables.check0Lost) - 3) + '' more'' : '''') + '': the platform needs this access. Change only the subjects that you added.'' : '''''
          reason: Forbidden
        - expression: '!variables.check1Refuses'
          message: 'clusterrolebindings-validation refuses this request: it marks a binding that the platform needs. Leave it in place.'
          messageExpression: 'variables.check1Refuses ? ''clusterrolebindings-validation refuses '' + (size(variables.check1RefusesText) > 120 ? variables.check1RefusesText.substring(0, 120) + ''...'' : variables.check1RefusesText).replace(''\n'', '' '') + (size(variables.check1Lost) > 3 ? '' and '' + string(size(variables.check1Lost) - 3) + '' more'' : '''') + '': it marks a binding that the platform needs. Leave it in place.'' : '''''
          reason: Forbidden
        - expression: '!variables.check2Refuses'
          message: 'clusterrolebindings-validation refuses this request: it would let a binding that the platform needs be deleted. Leave it off.'
          messageExpression: 'variables.check2Refuses ? ''clusterrolebindings-validation refuses '' + (size(variables.check2RefusesText) > 120 ? variables.check2RefusesText.substring(0, 120) + ''...'' : variables.check2RefusesText).replace(''\n'', '' '') + (size(variables.check2Changes) > 3 ? '' and '' + string(size(variables.check2Changes) - 3) + '' more'' : '''') + '': it would let a binding that the platform needs be deleted. Leave it off.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: "true"
          name: inScope
        - expression: variables.user == 'cluster-admin'
          name: caller1
        - expression: oldObject.?metadata.?annotations[?'oc.openshift.io/command'].orValue('') == 'oc adm must-gather'
          name: exemptWhen1
        - expression: variables.user.startsWith('system:serviceaccount:')
          name: caller2
        - expression: |-
            size(((oldObject.?metadata.?labels.orValue(dyn(null)) == null ? {} : oldObject.metadata.labels).filter(key,
            		key in ['hive.openshift.io/managed', 'kubernetes.io/bootstrapping'] ||
            		key == 'app.kubernetes.io/part-of' && oldObject.metadata.labels[key] == 'openshift-monitoring') + (oldObject.?metadata.?annotations.orValue(dyn(null)) == null ? {} : oldObject.metadata.annotations).filter(key, key.startsWith('include.release.openshift.io/')))) == 0
          name: exemptWhen2
        - expression: variables.user in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller3
        - expression: (((variables.user in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || variables.user.startsWith('kube:') || (variables.user.startsWith('system:serviceaccount:') && (variables.user.startsWith('system:serviceaccount:hive:') || variables.user.startsWith('system:serviceaccount:hypershift:') || variables.user.startsWith('system:serviceaccount:ocm:') || variables.user.startsWith('system:serviceaccount:multicluster-engine:') || variables.user.startsWith('system:serviceaccount:multicluster-hub:') || variables.user.startsWith('system:serviceaccount:open-cluster-management:') || variables.user.startsWith('system:serviceaccount:open-cluster-management-')))) || (variables.user.startsWith('system:') && !((variables.user in ['system:anonymous', 'system:unauthenticated'] || (variables.user.startsWith('system:serviceaccount:') || variables.user.startsWith('system:customer-break-glass:')))))) || variables.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops'))))))
          name: caller4
        - expression: (variables.caller4 || (request.operation == 'DELETE' && variables.caller3))
          name: exempt
        - expression: '!(variables.exempt)'
          name: applies
        - expression: ((request.operation == 'DELETE' && variables.caller1 && variables.exemptWhen1) || (variables.caller2 && variables.exemptWhen2))
          name: excused
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller5
        - expression: variables.caller5
          name: anonymous
        - expression: |-
            (object.?subjects.orValue(dyn(null)) == null ? [] : object.subjects).map(s, s.?kind.orValue('') == 'ServiceAccount' && has(s.namespace) &&
            	(s.namespace == 'kube-system' || s.namespace.startsWith('openshift-') && !(s.namespace in [
            		'openshift-logging', 'openshift-user-workload-monitoring', 'openshift-operators',
            		'openshift-backplane-managed-scripts', 'openshift-gitops'])), 'to unbind ' + s.namespace + ':' + s.name)
          name: check0Keeps
        - expression: |-
            [oldObject].map(object,
            (object.?subjects.orValue(dyn(null)) == null ? [] : object.subjects).map(s, s.?kind.orValue('') == 'ServiceAccount' && has(s.namespace) &&
            	(s.namespace == 'kube-system' || s.namespace.startsWith('openshift-') && !(s.namespace in [
            		'openshift-logging', 'openshift-user-workload-monitoring', 'openshift-operators',
            		'openshift-backplane-managed-scripts', 'openshift-gitops'])), 'to unbind ' + s.namespace + ':' + s.name)
            )[0]
          name: check0KeepsStored
        - expression: 'request.operation != ''DELETE'' && object != null ? dyn(size(variables.check0Keeps) == 0 ? variables.check0KeepsStored : variables.check0KeepsStored.filter(o, !(o in dyn(variables.check0Keeps)))) : variables.check0KeepsStored'
          name: check0Lost
        - expression: (variables.applies && (request.operation != 'CREATE' && oldObject != null && size(variables.check0KeepsStored) > 0 && !((request.operation != 'DELETE' && object != null && object.?subjects == oldObject.?subjects)) && size(variables.check0Lost) > 0) && !(variables.excused))
          name: check0Refuses
        - expression: 'string(variables.check0Lost[0]) + (size(variables.check0Lost) > 1 ? '', '' + string(variables.check0Lost[1]) + (size(variables.check0Lost) > 2 ? '', '' + string(variables.check0Lost[2]) : '''') : '''')'
          name: check0RefusesText
        - expression: |-
            (object.?subjects.orValue(dyn(null)) == null ? [] : object.subjects).exists(s, s.?kind.orValue('') == 'ServiceAccount' && has(s.namespace) &&
            	(s.namespace == 'kube-system' || s.namespace.startsWith('openshift-') && !(s.namespace in [
            		'openshift-logging', 'openshift-user-workload-monitoring', 'openshift-operators',
            		'openshift-backplane-managed-scripts', 'openshift-gitops'])))
          name: check1Protects
        - expression: |-
            [oldObject].map(object,
            (object.?subjects.orValue(dyn(null)) == null ? [] : object.subjects).exists(s, s.?kind.orValue('') == 'ServiceAccount' && has(s.namespace) &&
            	(s.namespace == 'kube-system' || s.namespace.startsWith('openshift-') && !(s.namespace in [
            		'openshift-logging', 'openshift-user-workload-monitoring', 'openshift-operators',
            		'openshift-backplane-managed-scripts', 'openshift-gitops'])))
            )[0]
          name: check1ProtectsStored
        - expression: |-
            ((object.?metadata.?labels.orValue(dyn(null)) == null ? {} : object.metadata.labels).filter(key,
            		key in ['hive.openshift.io/managed', 'kubernetes.io/bootstrapping'] ||
            		key == 'app.kubernetes.io/part-of' && object.metadata.labels[key] == 'openshift-monitoring') + (object.?metadata.?annotations.orValue(dyn(null)) == null ? {} : object.metadata.annotations).filter(key, key.startsWith('include.release.openshift.io/'))).map(mark, 'to remove ' + mark)
          name: check1Keeps
        - expression: |-
            [oldObject].map(object,
            ((object.?metadata.?labels.orValue(dyn(null)) == null ? {} : object.metadata.labels).filter(key,
            		key in ['hive.openshift.io/managed', 'kubernetes.io/bootstrapping'] ||
            		key == 'app.kubernetes.io/part-of' && object.metadata.labels[key] == 'openshift-monitoring') + (object.?metadata.?annotations.orValue(dyn(null)) == null ? {} : object.metadata.annotations).filter(key, key.startsWith('include.release.openshift.io/'))).map(mark, 'to remove ' + mark)
            )[0]
          name: check1KeepsStored
        - expression: 'request.operation != ''DELETE'' && object != null ? dyn(size(variables.check1Keeps) == 0 ? variables.check1KeepsStored : variables.check1KeepsStored.filter(o, !(o in dyn(variables.check1Keeps)))) : variables.check1KeepsStored'
          name: check1Lost
        - expression: (request.operation == 'UPDATE' && variables.applies && ((request.operation != 'CREATE' && oldObject != null && variables.check1ProtectsStored) || (request.operation != 'DELETE' && object != null && variables.check1Protects)) && (request.operation != 'CREATE' && oldObject != null && size(variables.check1KeepsStored) > 0 && !((request.operation != 'DELETE' && object != null && (object.?metadata.?annotations == oldObject.?metadata.?annotations && object.?metadata.?labels == oldObject.?metadata.?labels))) && size(variables.check1Lost) > 0) && !(variables.excused))
          name: check1Refuses
        - expression: 'string(variables.check1Lost[0]) + (size(variables.check1Lost) > 1 ? '', '' + string(variables.check1Lost[1]) + (size(variables.check1Lost) > 2 ? '', '' + string(variables.check1Lost[2]) : '''') : '''')'
          name: check1RefusesText
        - expression: |-
            (object.?subjects.orValue(dyn(null)) == null ? [] : object.subjects).exists(s, s.?kind.orValue('') == 'ServiceAccount' && has(s.namespace) &&
            	(s.namespace == 'kube-system' || s.namespace.startsWith('openshift-') && !(s.namespace in [
            		'openshift-logging', 'openshift-user-workload-monitoring', 'openshift-operators',
            		'openshift-backplane-managed-scripts', 'openshift-gitops'])))
          name: check2Protects
        - expression: |-
            [oldObject].map(object,
            (object.?subjects.orValue(dyn(null)) == null ? [] : object.subjects).exists(s, s.?kind.orValue('') == 'ServiceAccount' && has(s.namespace) &&
            	(s.namespace == 'kube-system' || s.namespace.startsWith('openshift-') && !(s.namespace in [
            		'openshift-logging', 'openshift-user-workload-monitoring', 'openshift-operators',
            		'openshift-backplane-managed-scripts', 'openshift-gitops'])))
            )[0]
          name: check2ProtectsStored
        - expression: 'object.?metadata.?annotations[?''oc.openshift.io/command''].orValue('''') == ''oc adm must-gather'' && !(oldObject.?metadata.?annotations[?''oc.openshift.io/command''].orValue('''') == ''oc adm must-gather'') ? [''the must-gather annotation''] : []'
          name: check2Changes
        - expression: (request.operation == 'UPDATE' && variables.applies && ((request.operation != 'CREATE' && oldObject != null && variables.check2ProtectsStored) || (request.operation != 'DELETE' && object != null && variables.check2Protects)) && size(variables.check2Changes) > 0 && !(variables.excused))
          name: check2Refuses
        - expression: 'string(variables.check2Changes[0]) + (size(variables.check2Changes) > 1 ? '', '' + string(variables.check2Changes[1]) + (size(variables.check2Changes) > 2 ? '', '' + string(variables.check2Changes[2]) : '''') : '''')'
          name: check2RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"clusterrolebindings-validation"},"name":"sre-clusterrolebindings-validation"},"spec":{"policyName":"sre-clusterrolebindings-validation","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: clusterrolebindings-validation
        name: sre-clusterrolebindings-validation
      spec:
        policyName: sre-clusterrolebindings-validation
        validationActions:
        - Deny
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"clusterroles-validation"},"name":"sre-clusterroles-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"caller2"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"caller3"},{"expression":"","name":"anonymous"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: clusterroles-validation
        name: sre-clusterroles-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || ([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, (s in [''cluster-admin'', ''admin'', ''edit'', ''view'', ''system:admin'', ''system:node'', ''system:node-proxier'', ''system:kube-scheduler'', ''system:kube-controller-manager''] || s.startsWith(''backplane-''))) && !(((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || (g == ''system:serviceaccounts:openshift'' || ((g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-''))) && !(g == ''system:serviceaccounts:openshift-gitops'')))))) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - rbac.authorization.k8s.io
            apiVersions:
            - '*'
            operations:
            - DELETE
            resources:
            - clusterroles
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'clusterroles-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''clusterroles-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'clusterroles-validation refuses this request: the platform depends on this role. To take access away, remove a binding of your own instead.'
          messageExpression: 'variables.check0Refuses ? ''clusterroles-validation refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + '': the platform depends on this role. To take access away, remove a binding of your own instead.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: "true"
          name: inScope
        - expression: variables.user in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller1
        - expression: (((variables.user in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || variables.user.startsWith('kube:') || (variables.user.startsWith('system:serviceaccount:') && (variables.user.startsWith('system:serviceaccount:hive:') || variables.user.startsWith('system:serviceaccount:hypershift:') || variables.user.startsWith('system:serviceaccount:ocm:') || variables.user.startsWith('system:serviceaccount:multicluster-engine:') || variables.user.startsWith('system:serviceaccount:multicluster-hub:') || variables.user.startsWith('system:serviceaccount:open-cluster-management:') || variables.user.startsWith('system:serviceaccount:open-cluster-management-')))) || (variables.user.startsWith('system:') && !((variables.user in ['system:anonymous', 'system:unauthenticated'] || (variables.user.startsWith('system:serviceaccount:') || variables.user.startsWith('system:customer-break-glass:')))))) || variables.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops'))))))
          name: caller2
        - expression: (variables.caller2 || (request.operation == 'DELETE' && variables.caller1))
          name: exempt
        - expression: '!(variables.exempt)'
          name: applies
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller3
        - expression: variables.caller3
          name: anonymous
        - expression: ((variables.name in ['cluster-admin', 'admin', 'edit', 'view', 'system:admin', 'system:node', 'system:node-proxier', 'system:kube-scheduler', 'system:kube-controller-manager'] || variables.name.startsWith('backplane-')) && variables.applies)
          name: check0Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check0RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"clusterroles-validation"},"name":"sre-clusterroles-validation"},"spec":{"policyName":"sre-clusterroles-validation","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: clusterroles-validation
        name: sre-clusterroles-validation
      spec:
        policyName: sre-clusterroles-validation
        validationActions:
        - Deny
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"customresourcedefinitions-validation"},"name":"sre-customresourcedefinitions-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"caller2"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"caller3"},{"expression":"","name":"anonymous"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: customresourcedefinitions-validation
        name: sre-customresourcedefinitions-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || ([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s in [''alertmanagerconfigs.monitoring.coreos.com'', ''alertmanagers.monitoring.coreos.com'', ''podmonitors.monitoring.coreos.com'', ''probes.monitoring.coreos.com'', ''prometheusagents.monitoring.coreos.com'', ''prometheuses.monitoring.coreos.com'', ''prometheusrules.monitoring.coreos.com'', ''scrapeconfigs.monitoring.coreos.com'', ''servicemonitors.monitoring.coreos.com'', ''thanosrulers.monitoring.coreos.com'']) && !(((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || (g == ''system:serviceaccounts:openshift'' || ((g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-''))) && !(g == ''system:serviceaccounts:openshift-gitops'')))))) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - apiextensions.k8s.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            resources:
            - customresourcedefinitions
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'customresourcedefinitions-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''customresourcedefinitions-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'customresourcedefinitions-validation refuses this request: the cluster''s own monitoring depends on this definition. Install your Prometheus operator without its CRDs.'
          messageExpression: 'variables.check0Refuses ? ''customresourcedefinitions-validation refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + ": the cluster''s own monitoring depends on this definition. Install your Prometheus operator without its CRDs." : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: "true"
          name: inScope
        - expression: variables.user in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller1
        - expression: (variables.user in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || variables.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops'))))))
          name: caller2
        - expression: (variables.caller2 || (request.operation == 'DELETE' && variables.caller1))
          name: exempt
        - expression: '!(variables.exempt)'
          name: applies
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller3
        - expression: variables.caller3
          name: anonymous
        - expression: (variables.name in ['alertmanagerconfigs.monitoring.coreos.com', 'alertmanagers.monitoring.coreos.com', 'podmonitors.monitoring.coreos.com', 'probes.monitoring.coreos.com', 'prometheusagents.monitoring.coreos.com', 'prometheuses.monitoring.coreos.com', 'prometheusrules.monitoring.coreos.com', 'scrapeconfigs.monitoring.coreos.com', 'servicemonitors.monitoring.coreos.com', 'thanosrulers.monitoring.coreos.com'] && variables.applies)
          name: check0Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check0RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"customresourcedefinitions-validation"},"name":"sre-customresourcedefinitions-validation"},"spec":{"policyName":"sre-customresourcedefinitions-validation","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: customresourcedefinitions-validation
        name: sre-customresourcedefinitions-validation
      spec:
        policyName: sre-customresourcedefinitions-validation
        validationActions:
        - Deny
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"hiveownership-validation"},"name":"sre-hiveownership-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{"matchLabels":{"hive.openshift.io/managed":"true"}},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"labelled"},{"expression":"","name":"labelledStored"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"caller2"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"caller3"},{"expression":"","name":"anonymous"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: hiveownership-validation
        name: sre-hiveownership-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !((((request.userInfo.username in ['backplane-cluster-admin', 'system:admin', 'system:serviceaccount:kube-system:generic-garbage-collector'] || request.userInfo.username.startsWith('kube:')) || request.userInfo.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep')) || (request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'])))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && 'guardbee:webhook-probe' in request.userInfo.groups)
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector:
            matchLabels:
              hive.openshift.io/managed: "true"
          resourceRules:
          - apiGroups:
            - quota.openshift.io
            apiVersions:
            - '*'
            operations:
            - UPDATE
            - DELETE
            resources:
            - clusterresourcequotas
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'hiveownership-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''hiveownership-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'hiveownership-validation refuses this request: SRE manages this quota. Change your cluster''s quota in OpenShift Cluster Manager.'
          messageExpression: 'variables.check0Refuses ? ''hiveownership-validation refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + ": SRE manages this quota. Change your cluster''s quota in OpenShift Cluster Manager." : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: (object.?metadata.?labels[?'hive.openshift.io/managed'].hasValue() && object.?metadata.?labels[?'hive.openshift.io/managed'].value() == 'true')
          name: labelled
        - expression: |-
            [oldObject].map(object,
            (object.?metadata.?labels[?'hive.openshift.io/managed'].hasValue() && object.?metadata.?labels[?'hive.openshift.io/managed'].value() == 'true')
            )[0]
          name: labelledStored
        - expression: ((request.operation != 'CREATE' && oldObject != null && variables.labelledStored) || (request.operation != 'DELETE' && object != null && variables.labelled))
          name: selected
        - expression: "true"
          name: inScope
        - expression: variables.user in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller1
        - expression: ((variables.user in ['backplane-cluster-admin', 'system:admin', 'system:serviceaccount:kube-system:generic-garbage-collector'] || variables.user.startsWith('kube:')) || variables.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep'))
          name: caller2
        - expression: (variables.caller2 || (request.operation == 'DELETE' && variables.caller1))
          name: exempt
        - expression: (!(variables.exempt) && variables.selected)
          name: applies
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller3
        - expression: (variables.caller3 && variables.selected)
          name: anonymous
        - expression: variables.applies
          name: check0Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check0RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"hiveownership-validation"},"name":"sre-hiveownership-validation"},"spec":{"policyName":"sre-hiveownership-validation","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: hiveownership-validation
        name: sre-hiveownership-validation
      spec:
        policyName: sre-hiveownership-validation
        validationActions:
        - Deny
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"imagecontentpolicies-validation"},"name":"sre-imagecontentpolicies-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"caller2"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"caller3"},{"expression":"","name":"anonymous"},{"expression":"","name":"check0Found"},{"expression":"","name":"check0FoundStored"},{"expression":"","name":"check0Offenders"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"},{"expression":"","name":"check1Found"},{"expression":"","name":"check1FoundStored"},{"expression":"","name":"check1Offenders"},{"expression":"","name":"check1Refuses"},{"expression":"","name":"check1RefusesText"},{"expression":"","name":"check2Found"},{"expression":"","name":"check2FoundStored"},{"expression":"","name":"check2Offenders"},{"expression":"","name":"check2Refuses"},{"expression":"","name":"check2RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: imagecontentpolicies-validation
        name: sre-imagecontentpolicies-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (((request.resource.group == ''config.openshift.io'' && (request.resource.resource == ''imagedigestmirrorsets'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''config.openshift.io'' && (request.resource.resource == ''imagetagmirrorsets'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''operator.openshift.io'' && (request.resource.resource == ''imagecontentsourcepolicies'' && (has(request.subResource) ? request.subResource : '''') == ''''))) && !(((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - config.openshift.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            resources:
            - imagedigestmirrorsets
            scope: '*'
          - apiGroups:
            - config.openshift.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            resources:
            - imagetagmirrorsets
            scope: '*'
          - apiGroups:
            - operator.openshift.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            resources:
            - imagecontentsourcepolicies
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'imagecontentpolicies-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''imagecontentpolicies-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'imagecontentpolicies-validation refuses this request: nodes pull the platform''s own images from there, and a bad mirror stops them. Mirror other registries, or single repositories below registry.redhat.io.'
          messageExpression: 'variables.check0Refuses ? ''imagecontentpolicies-validation refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + (size(variables.check0Offenders) > 3 ? '' and '' + string(size(variables.check0Offenders) - 3) + '' more'' : '''') + ": nodes pull the platform''s own images from there, and a bad mirror stops them. Mirror other registries, or single repositories below registry.redhat.io." : '''''
          reason: Forbidden
        - expression: '!variables.check1Refuses'
          message: 'imagecontentpolicies-validation refuses this request: nodes pull the platform''s own images from there, and a bad mirror stops them. Mirror other registries, or single repositories below registry.redhat.io.'
          messageExpression: 'variables.check1Refuses ? ''imagecontentpolicies-validation refuses '' + (size(variables.check1RefusesText) > 120 ? variables.check1RefusesText.substring(0, 120) + ''...'' : variables.check1RefusesText).replace(''\n'', '' '') + (size(variables.check1Offenders) > 3 ? '' and '' + string(size(variables.check1Offenders) - 3) + '' more'' : '''') + ": nodes pull the platform''s own images from there, and a bad mirror stops them. Mirror other registries, or single repositories below registry.redhat.io." : '''''
          reason: Forbidden
        - expression: '!variables.check2Refuses'
          message: 'imagecontentpolicies-validation refuses this request: nodes pull the platform''s own images from there, and a bad mirror stops them. Mirror other registries, or single repositories below registry.redhat.io.'
          messageExpression: 'variables.check2Refuses ? ''imagecontentpolicies-validation refuses '' + (size(variables.check2RefusesText) > 120 ? variables.check2RefusesText.substring(0, 120) + ''...'' : variables.check2RefusesText).replace(''\n'', '' '') + (size(variables.check2Offenders) > 3 ? '' and '' + string(size(variables.check2Offenders) - 3) + '' more'' : '''') + ": nodes pull the platform''s own images from there, and a bad mirror stops them. Mirror other registries, or single repositories below registry.redhat.io." : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: "true"
          name: inScope
        - expression: variables.user in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller1
        - expression: (variables.user == 'backplane-cluster-admin' || variables.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep'))
          name: caller2
        - expression: (variables.caller2 || (request.operation == 'DELETE' && variables.caller1))
          name: exempt
        - expression: '!(variables.exempt)'
          name: applies
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller3
        - expression: variables.caller3
          name: anonymous
        - expression: |-
            (object.?spec.?imageDigestMirrors.orValue(dyn(null)) == null ? [] : object.spec.imageDigestMirrors).map(m, has(m.source) && (
            			m.source in ['quay.io', 'registry.access.redhat.com', 'registry.redhat.io',
            				'*.io', '*.com', '*.redhat.com', '*.access.redhat.com', '*.redhat.io'] ||
            			m.source.startsWith('quay.io/') || m.source.startsWith('registry.access.redhat.com/')),
            			'a mirror of ' + m.source)
          name: check0Found
        - expression: |-
            [oldObject].map(object,
            (object.?spec.?imageDigestMirrors.orValue(dyn(null)) == null ? [] : object.spec.imageDigestMirrors).map(m, has(m.source) && (
            			m.source in ['quay.io', 'registry.access.redhat.com', 'registry.redhat.io',
            				'*.io', '*.com', '*.redhat.com', '*.access.redhat.com', '*.redhat.io'] ||
            			m.source.startsWith('quay.io/') || m.source.startsWith('registry.access.redhat.com/')),
            			'a mirror of ' + m.source)
            )[0]
          name: check0FoundStored
        - expression: 'request.operation != ''CREATE'' && oldObject != null ? dyn(size(variables.check0FoundStored) == 0 ? variables.check0Found : variables.check0Found.filter(o, !(o in dyn(variables.check0FoundStored)))) : variables.check0Found'
          name: check0Offenders
        - expression: '((variables.group == ''config.openshift.io'' && (variables.resource == ''imagedigestmirrorsets'' && (has(request.subResource) ? request.subResource : '''') == '''')) && variables.applies && (request.operation in [''CREATE'', ''UPDATE''] && size(variables.check0Found) > 0 && !((request.operation != ''CREATE'' && oldObject != null && object.?spec.?imageDigestMirrors == oldObject.?spec.?imageDigestMirrors)) && size(variables.check0Offenders) > 0))'
          name: check0Refuses
        - expression: 'string(variables.check0Offenders[0]) + (size(variables.check0Offenders) > 1 ? '', '' + string(variables.check0Offenders[1]) + (size(variables.check0Offenders) > 2 ? '', '' + string(variables.check0Offenders[2]) : '''') : '''')'
          name: check0RefusesText
        - expression: |-
            (object.?spec.?imageTagMirrors.orValue(dyn(null)) == null ? [] : object.spec.imageTagMirrors).map(m, has(m.source) && (
            			m.source in ['quay.io', 'registry.access.redhat.com', 'registry.redhat.io',
            				'*.io', '*.com', '*.redhat.com', '*.access.redhat.com', '*.redhat.io'] ||
            			m.source.startsWith('quay.io/') || m.source.startsWith('registry.access.redhat.com/')),
            			'a mirror of ' + m.source)
          name: check1Found
        - expression: |-
            [oldObject].map(object,
            (object.?spec.?imageTagMirrors.orValue(dyn(null)) == null ? [] : object.spec.imageTagMirrors).map(m, has(m.source) && (
            			m.source in ['quay.io', 'registry.access.redhat.com', 'registry.redhat.io',
            				'*.io', '*.com', '*.redhat.com', '*.access.redhat.com', '*.redhat.io'] ||
            			m.source.startsWith('quay.io/') || m.source.startsWith('registry.access.redhat.com/')),
            			'a mirror of ' + m.source)
            )[0]
          name: check1FoundStored
        - expression: 'request.operation != ''CREATE'' && oldObject != null ? dyn(size(variables.check1FoundStored) == 0 ? variables.check1Found : variables.check1Found.filter(o, !(o in dyn(variables.check1FoundStored)))) : variables.check1Found'
          name: check1Offenders
        - expression: '((variables.group == ''config.openshift.io'' && (variables.resource == ''imagetagmirrorsets'' && (has(request.subResource) ? request.subResource : '''') == '''')) && variables.applies && (request.operation in [''CREATE'', ''UPDATE''] && size(variables.check1Found) > 0 && !((request.operation != ''CREATE'' && oldObject != null && object.?spec.?imageTagMirrors == oldObject.?spec.?imageTagMirrors)) && size(variables.check1Offenders) > 0))'
          name: check1Refuses
        - expression: 'string(variables.check1Offenders[0]) + (size(variables.check1Offenders) > 1 ? '', '' + string(variables.check1Offenders[1]) + (size(variables.check1Offenders) > 2 ? '', '' + string(variables.check1Offenders[2]) : '''') : '''')'
          name: check1RefusesText
        - expression: |-
            (object.?spec.?repositoryDigestMirrors.orValue(dyn(null)) == null ? [] : object.spec.repositoryDigestMirrors).map(m, has(m.source) && (
            			m.source in ['quay.io', 'registry.access.redhat.com', 'registry.redhat.io',
            				'*.io', '*.com', '*.redhat.com', '*.access.redhat.com', '*.redhat.io'] ||
            			m.source.startsWith('quay.io/') || m.source.startsWith('registry.access.redhat.com/')),
            			'a mirror of ' + m.source)
          name: check2Found
        - expression: |-
            [oldObject].map(object,
            (object.?spec.?repositoryDigestMirrors.orValue(dyn(null)) == null ? [] : object.spec.repositoryDigestMirrors).map(m, has(m.source) && (
            			m.source in ['quay.io', 'registry.access.redhat.com', 'registry.redhat.io',
            				'*.io', '*.com', '*.redhat.com', '*.access.redhat.com', '*.redhat.io'] ||
            			m.source.startsWith('quay.io/') || m.source.startsWith('registry.access.redhat.com/')),
            			'a mirror of ' + m.source)
            )[0]
          name: check2FoundStored
        - expression: 'request.operation != ''CREATE'' && oldObject != null ? dyn(size(variables.check2FoundStored) == 0 ? variables.check2Found : variables.check2Found.filter(o, !(o in dyn(variables.check2FoundStored)))) : variables.check2Found'
          name: check2Offenders
        - expression: '((variables.group == ''operator.openshift.io'' && (variables.resource == ''imagecontentsourcepolicies'' && (has(request.subResource) ? request.subResource : '''') == '''')) && variables.applies && (request.operation in [''CREATE'', ''UPDATE''] && size(variables.check2Found) > 0 && !((request.operation != ''CREATE'' && oldObject != null && object.?spec.?repositoryDigestMirrors == oldObject.?spec.?repositoryDigestMirrors)) && size(variables.check2Offenders) > 0))'
          name: check2Refuses
        - expression: 'string(variables.check2Offenders[0]) + (size(variables.check2Offenders) > 1 ? '', '' + string(variables.check2Offenders[1]) + (size(variables.check2Offenders) > 2 ? '', '' + string(variables.check2Offenders[2]) : '''') : '''')'
          name: check2RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"imagecontentpolicies-validation"},"name":"sre-imagecontentpolicies-validation"},"spec":{"policyName":"sre-imagecontentpolicies-validation","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: imagecontentpolicies-validation
        name: sre-imagecontentpolicies-validation
      spec:
        policyName: sre-imagecontentpolicies-validation
        validationActions:
        - Deny
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"ingress-config-validation"},"name":"sre-ingress-config-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"caller2"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"caller3"},{"expression":"","name":"anonymous"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: ingress-config-validation
        name: sre-ingress-config-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(((request.userInfo.username in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || request.userInfo.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops')))))) || (request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'])))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && 'guardbee:webhook-probe' in request.userInfo.groups)
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - config.openshift.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            resources:
            - ingresses
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'ingress-config-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''ingress-config-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'ingress-config-validation refuses this request: SRE manages the ingress configuration. Change it in OpenShift Cluster Manager.'
          messageExpression: 'variables.check0Refuses ? ''ingress-config-validation refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + '': SRE manages the ingress configuration. Change it in OpenShift Cluster Manager.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: "true"
          name: inScope
        - expression: variables.user in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller1
        - expression: (variables.user in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || variables.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops'))))))
          name: caller2
        - expression: (variables.caller2 || (request.operation == 'DELETE' && variables.caller1))
          name: exempt
        - expression: '!(variables.exempt)'
          name: applies
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller3
        - expression: variables.caller3
          name: anonymous
        - expression: variables.applies
          name: check0Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check0RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"ingress-config-validation"},"name":"sre-ingress-config-validation"},"spec":{"policyName":"sre-ingress-config-validation","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: ingress-config-validation
        name: sre-ingress-config-validation
      spec:
        policyName: sre-ingress-config-validation
        validationActions:
        - Deny
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"namespace-validation"},"name":"sre-namespace-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"caller2"},{"expression":"","name":"caller3"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"caller4"},{"expression":"","name":"anonymous"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"},{"expression":"","name":"check1Refuses"},{"expression":"","name":"check1RefusesText"},{"expression":"","name":"check2Changes"},{"expression":"","name":"check2Refuses"},{"expression":"","name":"check2RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: namespace-validation
        name: sre-namespace-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, (s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-diagnostics'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-''))) || (request.operation == ''CREATE'' && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s in [''com'', ''io'', ''in''])) || request.operation in [''CREATE'', ''UPDATE'']) && !((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'')) || request.userInfo.groups.exists(g, (g in [''system:serviceaccounts:openshift-backplane-srep'', ''cluster-admins''] || (g == ''system:serviceaccounts:openshift'' || ((g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-''))) && !(g == ''system:serviceaccounts:openshift-gitops'')))))) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']) || ([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s.startsWith(''redhat-'')) && request.userInfo.groups.exists(g, g == ''layered-sre-cluster-admins'')))))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - ""
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            resources:
            - namespaces
            - namespaces/status
            - namespaces/finalize
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'namespace-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''namespace-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'namespace-validation refuses this request: SRE manages this namespace. Use a namespace of your own, or open a support case.'
          messageExpression: 'variables.check0Refuses ? ''namespace-validation refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + '': SRE manages this namespace. Use a namespace of your own, or open a support case.'' : '''''
          reason: Forbidden
        - expression: '!variables.check1Refuses'
          message: 'namespace-validation refuses this request: a namespace named after a top-level domain would capture DNS lookups. Choose another name.'
          messageExpression: 'variables.check1Refuses ? ''namespace-validation refuses '' + (size(variables.check1RefusesText) > 120 ? variables.check1RefusesText.substring(0, 120) + ''...'' : variables.check1RefusesText).replace(''\n'', '' '') + '': a namespace named after a top-level domain would capture DNS lookups. Choose another name.'' : '''''
          reason: Forbidden
        - expression: '!variables.check2Refuses'
          message: 'namespace-validation refuses this request: SRE grants quota exemptions. Leave the label as it is, or open a support case.'
          messageExpression: 'variables.check2Refuses ? ''namespace-validation refuses '' + (size(variables.check2RefusesText) > 120 ? variables.check2RefusesText.substring(0, 120) + ''...'' : variables.check2RefusesText).replace(''\n'', '' '') + (size(variables.check2Changes) > 3 ? '' and '' + string(size(variables.check2Changes) - 3) + '' more'' : '''') + '': SRE grants quota exemptions. Leave the label as it is, or open a support case.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: "true"
          name: inScope
        - expression: variables.user in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller1
        - expression: variables.groups.exists(g, g == 'layered-sre-cluster-admins')
          name: caller2
        - expression: ((variables.user in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || variables.user.startsWith('kube:')) || variables.groups.exists(g, (g in ['system:serviceaccounts:openshift-backplane-srep', 'cluster-admins'] || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops'))))))
          name: caller3
        - expression: (variables.caller3 || (request.operation == 'DELETE' && variables.caller1) || (variables.name.startsWith('redhat-') && variables.caller2))
          name: exempt
        - expression: '!(variables.exempt)'
          name: applies
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller4
        - expression: variables.caller4
          name: anonymous
        - expression: ((variables.name in ['default', 'openshift', 'dedicated-admin', 'goalert', 'configure-goalert-operator', 'keycloak', 'openshift-addon-operator', 'openshift-apiserver', 'openshift-apiserver-operator', 'openshift-aqua', 'openshift-authentication', 'openshift-authentication-operator', 'openshift-aws-vpce-operator', 'openshift-backplane', 'openshift-backplane-cee', 'openshift-backplane-csa', 'openshift-backplane-cse', 'openshift-backplane-csm', 'openshift-backplane-managed-scripts', 'openshift-backplane-mobb', 'openshift-backplane-srep', 'openshift-backplane-srep-ro', 'openshift-backplane-tam', 'openshift-cloud-controller-manager', 'openshift-cloud-controller-manager-operator', 'openshift-cloud-credential-operator', 'openshift-cloud-ingress-operator', 'openshift-cloud-network-config-controller', 'openshift-cluster-api', 'openshift-cluster-csi-drivers', 'openshift-cluster-machine-approver', 'openshift-cluster-node-tuning-operator', 'openshift-cluster-samples-operator', 'openshift-cluster-storage-operator', 'openshift-cluster-version', 'openshift-codeready-workspaces', 'openshift-compliance', 'openshift-compliance-monkey', 'openshift-config', 'openshift-config-managed', 'openshift-config-operator', 'openshift-console', 'openshift-console-operator', 'openshift-console-user-settings', 'openshift-container-security', 'openshift-controller-manager', 'openshift-controller-manager-operator', 'openshift-custom-domains-operator', 'openshift-customer-monitoring', 'openshift-deployment-validation-operator', 'openshift-dns', 'openshift-dns-operator', 'openshift-etcd', 'openshift-etcd-operator', 'openshift-file-integrity', 'openshift-host-network', 'openshift-image-registry', 'openshift-ingress', 'openshift-ingress-canary', 'openshift-ingress-operator', 'openshift-insights', 'openshift-kni-infra', 'openshift-kube-apiserver', 'openshift-kube-apiserver-operator', 'openshift-kube-controller-manager', 'openshift-kube-controller-manager-operator', 'openshift-kube-scheduler', 'openshift-kube-scheduler-operator', 'openshift-kube-storage-version-migrator', 'openshift-kube-storage-version-migrator-operator', 'openshift-logging', 'openshift-machine-api', 'openshift-machine-config-operator', 'openshift-managed-node-metadata-operator', 'openshift-managed-upgrade-operator', 'openshift-marketplace', 'openshift-monitoring', 'openshift-multus', 'openshift-must-gather-operator', 'openshift-network-diagnostics', 'openshift-network-operator', 'openshift-nutanix-infra', 'openshift-oauth-apiserver', 'openshift-observability-operator', 'openshift-ocm-agent-operator', 'openshift-openstack-infra', 'openshift-operator-lifecycle-manager', 'openshift-operators', 'openshift-operators-redhat', 'openshift-osd-metrics', 'openshift-ovirt-infra', 'openshift-ovn-kubernetes', 'openshift-platform-operators', 'openshift-rbac-permissions', 'openshift-route-controller-manager', 'openshift-route-monitor-operator', 'openshift-scanning', 'openshift-sdn', 'openshift-security', 'openshift-service-ca', 'openshift-service-ca-operator', 'openshift-splunk-forwarder-operator', 'openshift-sre-pruning', 'openshift-suricata', 'openshift-user-workload-monitoring', 'openshift-validation-webhook', 'openshift-velero', 'openshift-vsphere-infra'] || variables.name.startsWith('kube-') || variables.name.startsWith('redhat-')) && variables.applies)
          name: check0Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check0RefusesText
        - expression: ((request.operation == 'CREATE' && variables.name in ['com', 'io', 'in']) && variables.applies)
          name: check1Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check1RefusesText
        - expression: |-
            ['managed.openshift.io/storage-pv-quota-exempt', 'managed.openshift.io/service-lb-quota-exempt']
            				.map(key, object.?metadata.?labels[?key] != oldObject.?metadata.?labels[?key], 'a change to the label ' + key)
          name: check2Changes
        - expression: (request.operation in ['CREATE', 'UPDATE'] && variables.applies && size(variables.check2Changes) > 0)
          name: check2Refuses
        - expression: 'string(variables.check2Changes[0]) + (size(variables.check2Changes) > 1 ? '', '' + string(variables.check2Changes[1]) + (size(variables.check2Changes) > 2 ? '', '' + string(variables.check2Changes[2]) : '''') : '''')'
          name: check2RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"namespace-validation"},"name":"sre-namespace-validation"},"spec":{"policyName":"sre-namespace-validation","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: namespace-validation
        name: sre-namespace-validation
      spec:
        policyName: sre-namespace-validation
        validationActions:
        - Deny
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"network-operator-validation"},"name":"sre-network-operator-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"caller2"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"caller3"},{"expression":"","name":"anonymous"},{"expression":"","name":"check0Changes"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: network-operator-validation
        name: sre-network-operator-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(((request.userInfo.username in ['backplane-cluster-admin', 'system:serviceaccount:openshift-network-operator:cluster-network-operator', 'system:serviceaccount:openshift-managed-upgrade-operator:managed-upgrade-operator'] || request.userInfo.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep')) || (request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'])))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && 'guardbee:webhook-probe' in request.userInfo.groups)
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - operator.openshift.io
            apiVersions:
            - '*'
            operations:
            - UPDATE
            resources:
            - networks
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'network-operator-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''network-operator-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'network-operator-validation refuses this request: a migration that goes wrong takes the cluster''s network down. Request one in OpenShift Cluster Manager.'
          messageExpression: 'variables.check0Refuses ? ''network-operator-validation refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + (size(variables.check0Changes) > 3 ? '' and '' + string(size(variables.check0Changes) - 3) + '' more'' : '''') + ": a migration that goes wrong takes the cluster''s network down. Request one in OpenShift Cluster Manager." : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: "true"
          name: inScope
        - expression: variables.user in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller1
        - expression: (variables.user in ['backplane-cluster-admin', 'system:serviceaccount:openshift-network-operator:cluster-network-operator', 'system:serviceaccount:openshift-managed-upgrade-operator:managed-upgrade-operator'] || variables.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep'))
          name: caller2
        - expression: (variables.caller2 || (request.operation == 'DELETE' && variables.caller1))
          name: exempt
        - expression: '!(variables.exempt)'
          name: applies
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller3
        - expression: variables.caller3
          name: anonymous
        - expression: 'object.?spec.?migration.orValue(dyn(null)) == oldObject.?spec.?migration.orValue(dyn(null)) ? [] : [''a change to spec.migration'']'
          name: check0Changes
        - expression: (variables.applies && size(variables.check0Changes) > 0)
          name: check0Refuses
        - expression: 'string(variables.check0Changes[0]) + (size(variables.check0Changes) > 1 ? '', '' + string(variables.check0Changes[1]) + (size(variables.check0Changes) > 2 ? '', '' + string(variables.check0Changes[2]) : '''') : '''')'
          name: check0RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"network-operator-validation"},"name":"sre-network-operator-validation"},"spec":{"policyName":"sre-network-operator-validation","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: network-operator-validation
        name: sre-network-operator-validation
      spec:
        policyName: sre-network-operator-validation
        validationActions:
        - Deny
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"networkpolicies-validation"},"name":"sre-networkpolicies-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"caller2"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"caller3"},{"expression":"","name":"anonymous"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"},{"expression":"","name":"check1Protects"},{"expression":"","name":"check1ProtectsStored"},{"expression":"","name":"check1Refuses"},{"expression":"","name":"check1RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: networkpolicies-validation
        name: sre-networkpolicies-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || ([(has(request.namespace) ? request.namespace : '''')].exists(s, (s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-diagnostics'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-''))) && ([(has(request.namespace) ? request.namespace : '''')].exists(s, !(s == ''openshift-ingress'')) || [(has(request.namespace) ? request.namespace : '''')].exists(s, s == ''openshift-ingress'')) && !(((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || (g == ''system:serviceaccounts:openshift'' || ((g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-''))) && !(g == ''system:serviceaccounts:openshift-gitops'')))))) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - networking.k8s.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            resources:
            - networkpolicies
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'networkpolicies-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''networkpolicies-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'networkpolicies-validation refuses this request: a policy in a managed namespace can cut the platform off. Put it in a namespace of your own.'
          messageExpression: 'variables.check0Refuses ? ''networkpolicies-validation refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + '': a policy in a managed namespace can cut the platform off. Put it in a namespace of your own.'' : '''''
          reason: Forbidden
        - expression: '!variables.check1Refuses'
          message: 'networkpolicies-validation refuses this request: it can cut the default router off. In podSelector.matchLabels, set ingresscontroller.operator.openshift.io/deployment-ingresscontroller to a router of your own.'
          messageExpression: 'variables.check1Refuses ? ''networkpolicies-validation refuses '' + (size(variables.check1RefusesText) > 120 ? variables.check1RefusesText.substring(0, 120) + ''...'' : variables.check1RefusesText).replace(''\n'', '' '') + '': it can cut the default router off. In podSelector.matchLabels, set ingresscontroller.operator.openshift.io/deployment-ingresscontroller to a router of your own.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: (variables.ns in ['default', 'openshift', 'dedicated-admin', 'goalert', 'configure-goalert-operator', 'keycloak', 'openshift-addon-operator', 'openshift-apiserver', 'openshift-apiserver-operator', 'openshift-aqua', 'openshift-authentication', 'openshift-authentication-operator', 'openshift-aws-vpce-operator', 'openshift-backplane', 'openshift-backplane-cee', 'openshift-backplane-csa', 'openshift-backplane-cse', 'openshift-backplane-csm', 'openshift-backplane-managed-scripts', 'openshift-backplane-mobb', 'openshift-backplane-srep', 'openshift-backplane-srep-ro', 'openshift-backplane-tam', 'openshift-cloud-controller-manager', 'openshift-cloud-controller-manager-operator', 'openshift-cloud-credential-operator', 'openshift-cloud-ingress-operator', 'openshift-cloud-network-config-controller', 'openshift-cluster-api', 'openshift-cluster-csi-drivers', 'openshift-cluster-machine-approver', 'openshift-cluster-node-tuning-operator', 'openshift-cluster-samples-operator', 'openshift-cluster-storage-operator', 'openshift-cluster-version', 'openshift-codeready-workspaces', 'openshift-compliance', 'openshift-compliance-monkey', 'openshift-config', 'openshift-config-managed', 'openshift-config-operator', 'openshift-console', 'openshift-console-operator', 'openshift-console-user-settings', 'openshift-container-security', 'openshift-controller-manager', 'openshift-controller-manager-operator', 'openshift-custom-domains-operator', 'openshift-customer-monitoring', 'openshift-deployment-validation-operator', 'openshift-dns', 'openshift-dns-operator', 'openshift-etcd', 'openshift-etcd-operator', 'openshift-file-integrity', 'openshift-host-network', 'openshift-image-registry', 'openshift-ingress', 'openshift-ingress-canary', 'openshift-ingress-operator', 'openshift-insights', 'openshift-kni-infra', 'openshift-kube-apiserver', 'openshift-kube-apiserver-operator', 'openshift-kube-controller-manager', 'openshift-kube-controller-manager-operator', 'openshift-kube-scheduler', 'openshift-kube-scheduler-operator', 'openshift-kube-storage-version-migrator', 'openshift-kube-storage-version-migrator-operator', 'openshift-logging', 'openshift-machine-api', 'openshift-machine-config-operator', 'openshift-managed-node-metadata-operator', 'openshift-managed-upgrade-operator', 'openshift-marketplace', 'openshift-monitoring', 'openshift-multus', 'openshift-must-gather-operator', 'openshift-network-diagnostics', 'openshift-network-operator', 'openshift-nutanix-infra', 'openshift-oauth-apiserver', 'openshift-observability-operator', 'openshift-ocm-agent-operator', 'openshift-openstack-infra', 'openshift-operator-lifecycle-manager', 'openshift-operators', 'openshift-operators-redhat', 'openshift-osd-metrics', 'openshift-ovirt-infra', 'openshift-ovn-kubernetes', 'openshift-platform-operators', 'openshift-rbac-permissions', 'openshift-route-controller-manager', 'openshift-route-monitor-operator', 'openshift-scanning', 'openshift-sdn', 'openshift-security', 'openshift-service-ca', 'openshift-service-ca-operator', 'openshift-splunk-forwarder-operator', 'openshift-sre-pruning', 'openshift-suricata', 'openshift-user-workload-monitoring', 'openshift-validation-webhook', 'openshift-velero', 'openshift-vsphere-infra'] || variables.ns.startsWith('kube-') || variables.ns.startsWith('redhat-'))
          name: inScope
        - expression: variables.user in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller1
        - expression: (variables.user in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || variables.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops'))))))
          name: caller2
        - expression: (variables.caller2 || (request.operation == 'DELETE' && variables.caller1))
          name: exempt
        - expression: (variables.inScope && !(variables.exempt))
          name: applies
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller3
        - expression: variables.caller3
          name: anonymous
        - expression: (!(variables.ns == 'openshift-ingress') && variables.applies)
          name: check0Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check0RefusesText
        - expression: object.?spec.?podSelector.?matchLabels[?'ingresscontroller.operator.openshift.io/deployment-ingresscontroller'].orValue('default') == 'default'
          name: check1Protects
        - expression: |-
            [oldObject].map(object,
            object.?spec.?podSelector.?matchLabels[?'ingresscontroller.operator.openshift.io/deployment-ingresscontroller'].orValue('default') == 'default'
            )[0]
          name: check1ProtectsStored
        - expression: (variables.ns == 'openshift-ingress' && variables.applies && ((request.operation != 'CREATE' && oldObject != null && variables.check1ProtectsStored) || (request.operation != 'DELETE' && object != null && variables.check1Protects)))
          name: check1Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check1RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"networkpolicies-validation"},"name":"sre-networkpolicies-validation"},"spec":{"policyName":"sre-networkpolicies-validation","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: networkpolicies-validation
        name: sre-networkpolicies-validation
      spec:
        policyName: sre-networkpolicies-validation
        validationActions:
        - Deny
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"node-validation-osd"},"name":"sre-node-validation-osd"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"caller2"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"caller3"},{"expression":"","name":"anonymous"},{"expression":"","name":"caller4"},{"expression":"","name":"check0ExemptWhen0"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"},{"expression":"","name":"check1ExemptWhen0"},{"expression":"","name":"check1Protects"},{"expression":"","name":"check1ProtectsStored"},{"expression":"","name":"check1Refuses"},{"expression":"","name":"check1RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: node-validation-osd
        name: sre-node-validation-osd
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || ((request.operation == 'DELETE' || request.operation in ['CREATE', 'UPDATE']) && !(((((request.userInfo.username in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || request.userInfo.username.startsWith('kube:') || (request.userInfo.username.startsWith('system:serviceaccount:') && (request.userInfo.username.startsWith('system:serviceaccount:hive:') || request.userInfo.username.startsWith('system:serviceaccount:hypershift:') || request.userInfo.username.startsWith('system:serviceaccount:ocm:') || request.userInfo.username.startsWith('system:serviceaccount:multicluster-engine:') || request.userInfo.username.startsWith('system:serviceaccount:multicluster-hub:') || request.userInfo.username.startsWith('system:serviceaccount:open-cluster-management:') || request.userInfo.username.startsWith('system:serviceaccount:open-cluster-management-')))) || (request.userInfo.username.startsWith('system:') && !((request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || (request.userInfo.username.startsWith('system:serviceaccount:') || request.userInfo.username.startsWith('system:customer-break-glass:')))))) || request.userInfo.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops')))))) || (request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']))))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && 'guardbee:webhook-probe' in request.userInfo.groups)
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - ""
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            resources:
            - nodes
            - nodes/*
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'node-validation-osd refuses anonymous callers: log in, then try again.'
          messageExpression: '''node-validation-osd refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'node-validation-osd refuses this request: deleting a node leaves its machine behind. Scale its machine pool in OpenShift Cluster Manager.'
          messageExpression: 'variables.check0Refuses ? ''node-validation-osd refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + '': deleting a node leaves its machine behind. Scale its machine pool in OpenShift Cluster Manager.'' : '''''
          reason: Forbidden
        - expression: '!variables.check1Refuses'
          message: 'node-validation-osd refuses this request: SRE manages control-plane and infra nodes. Use a worker node, or open a support case.'
          messageExpression: 'variables.check1Refuses ? ''node-validation-osd refuses '' + (size(variables.check1RefusesText) > 120 ? variables.check1RefusesText.substring(0, 120) + ''...'' : variables.check1RefusesText).replace(''\n'', '' '') + '': SRE manages control-plane and infra nodes. Use a worker node, or open a support case.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: "true"
          name: inScope
        - expression: variables.user in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller1
        - expression: (((variables.user in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || variables.user.startsWith('kube:') || (variables.user.startsWith('system:serviceaccount:') && (variables.user.startsWith('system:serviceaccount:hive:') || variables.user.startsWith('system:serviceaccount:hypershift:') || variables.user.startsWith('system:serviceaccount:ocm:') || variables.user.startsWith('system:serviceaccount:multicluster-engine:') || variables.user.startsWith('system:serviceaccount:multicluster-hub:') || variables.user.startsWith('system:serviceaccount:open-cluster-management:') || variables.user.startsWith('system:serviceaccount:open-cluster-management-')))) || (variables.user.startsWith('system:') && !((variables.user in ['system:anonymous', 'system:unauthenticated'] || (variables.user.startsWith('system:serviceaccount:') || variables.user.startsWith('system:customer-break-glass:')))))) || variables.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops'))))))
          name: caller2
        - expression: (variables.caller2 || (request.operation == 'DELETE' && variables.caller1))
          name: exempt
        - expression: '!(variables.exempt)'
          name: applies
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller3
        - expression: variables.caller3
          name: anonymous
        - expression: variables.user.startsWith('system:serviceaccount:')
          name: caller4
        - expression: '![''node-role.kubernetes.io/master'', ''node-role.kubernetes.io/control-plane'', ''node-role.kubernetes.io/infra''].exists(role, oldObject.?metadata.?labels[?role].hasValue())'
          name: check0ExemptWhen0
        - expression: (request.operation == 'DELETE' && variables.applies && !((variables.caller4 && variables.check0ExemptWhen0)))
          name: check0Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check0RefusesText
        - expression: |-
            object.?spec.?unschedulable.orValue(false) == oldObject.?spec.?unschedulable.orValue(false) && (object.?spec.?taints.orValue(dyn(null)) == null ? [] : object.spec.taints) == (oldObject.?spec.?taints.orValue(dyn(null)) == null ? [] : oldObject.spec.taints) && (object.?metadata.?labels.orValue(dyn(null)) == null ? {} : object.metadata.labels).all(key, !key.startsWith('node-role.kubernetes.io/') ||
            		object.?metadata.?labels[?key] == oldObject.?metadata.?labels[?key]) && (oldObject.?metadata.?labels.orValue(dyn(null)) == null ? {} : oldObject.metadata.labels).all(key, !key.startsWith('node-role.kubernetes.io/') ||
            		object.?metadata.?labels[?key] == oldObject.?metadata.?labels[?key])
          name: check1ExemptWhen0
        - expression: '[''node-role.kubernetes.io/master'', ''node-role.kubernetes.io/control-plane'', ''node-role.kubernetes.io/infra''].exists(role, object.?metadata.?labels[?role].hasValue())'
          name: check1Protects
        - expression: |-
            [oldObject].map(object,
            ['node-role.kubernetes.io/master', 'node-role.kubernetes.io/control-plane', 'node-role.kubernetes.io/infra'].exists(role, object.?metadata.?labels[?role].hasValue())
            )[0]
          name: check1ProtectsStored
        - expression: (request.operation in ['CREATE', 'UPDATE'] && variables.applies && ((request.operation != 'CREATE' && oldObject != null && variables.check1ProtectsStored) || (request.operation != 'DELETE' && object != null && variables.check1Protects)) && !((request.operation == 'UPDATE' && variables.caller4 && variables.check1ExemptWhen0)))
          name: check1Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check1RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"node-validation-osd"},"name":"sre-node-validation-osd"},"spec":{"policyName":"sre-node-validation-osd","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: node-validation-osd
        name: sre-node-validation-osd
      spec:
        policyName: sre-node-validation-osd
        validationActions:
        - Deny
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"pod-validation"},"name":"sre-pod-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"caller2"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"caller3"},{"expression":"","name":"anonymous"},{"expression":"","name":"check0Found"},{"expression":"","name":"check0FoundStored"},{"expression":"","name":"check0Offenders"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: pod-validation
        name: sre-pod-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || ([(has(request.namespace) ? request.namespace : '''')].exists(s, (s in [''openshift-logging'', ''openshift-operators''] || !((s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-diagnostics'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-''))))) && !(((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - ""
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            resources:
            - pods
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'pod-validation would refuse anonymous callers: log in, then try again.'
          messageExpression: '''pod-validation would refuse anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'pod-validation would refuse this request: control-plane and infra nodes are for the platform. Remove it, and run the pod on worker nodes.'
          messageExpression: 'variables.check0Refuses ? ''pod-validation would refuse '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + (size(variables.check0Offenders) > 3 ? '' and '' + string(size(variables.check0Offenders) - 3) + '' more'' : '''') + '': control-plane and infra nodes are for the platform. Remove it, and run the pod on worker nodes.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: (variables.ns in ['openshift-logging', 'openshift-operators'] || !((variables.ns in ['default', 'openshift', 'dedicated-admin', 'goalert', 'configure-goalert-operator', 'keycloak', 'openshift-addon-operator', 'openshift-apiserver', 'openshift-apiserver-operator', 'openshift-aqua', 'openshift-authentication', 'openshift-authentication-operator', 'openshift-aws-vpce-operator', 'openshift-backplane', 'openshift-backplane-cee', 'openshift-backplane-csa', 'openshift-backplane-cse', 'openshift-backplane-csm', 'openshift-backplane-managed-scripts', 'openshift-backplane-mobb', 'openshift-backplane-srep', 'openshift-backplane-srep-ro', 'openshift-backplane-tam', 'openshift-cloud-controller-manager', 'openshift-cloud-controller-manager-operator', 'openshift-cloud-credential-operator', 'openshift-cloud-ingress-operator', 'openshift-cloud-network-config-controller', 'openshift-cluster-api', 'openshift-cluster-csi-drivers', 'openshift-cluster-machine-approver', 'openshift-cluster-node-tuning-operator', 'openshift-cluster-samples-operator', 'openshift-cluster-storage-operator', 'openshift-cluster-version', 'openshift-codeready-workspaces', 'openshift-compliance', 'openshift-compliance-monkey', 'openshift-config', 'openshift-config-managed', 'openshift-config-operator', 'openshift-console', 'openshift-console-operator', 'openshift-console-user-settings', 'openshift-container-security', 'openshift-controller-manager', 'openshift-controller-manager-operator', 'openshift-custom-domains-operator', 'openshift-customer-monitoring', 'openshift-deployment-validation-operator', 'openshift-dns', 'openshift-dns-operator', 'openshift-etcd', 'openshift-etcd-operator', 'openshift-file-integrity', 'openshift-host-network', 'openshift-image-registry', 'openshift-ingress', 'openshift-ingress-canary', 'openshift-ingress-operator', 'openshift-insights', 'openshift-kni-infra', 'openshift-kube-apiserver', 'openshift-kube-apiserver-operator', 'openshift-kube-controller-manager', 'openshift-kube-controller-manager-operator', 'openshift-kube-scheduler', 'openshift-kube-scheduler-operator', 'openshift-kube-storage-version-migrator', 'openshift-kube-storage-version-migrator-operator', 'openshift-logging', 'openshift-machine-api', 'openshift-machine-config-operator', 'openshift-managed-node-metadata-operator', 'openshift-managed-upgrade-operator', 'openshift-marketplace', 'openshift-monitoring', 'openshift-multus', 'openshift-must-gather-operator', 'openshift-network-diagnostics', 'openshift-network-operator', 'openshift-nutanix-infra', 'openshift-oauth-apiserver', 'openshift-observability-operator', 'openshift-ocm-agent-operator', 'openshift-openstack-infra', 'openshift-operator-lifecycle-manager', 'openshift-operators', 'openshift-operators-redhat', 'openshift-osd-metrics', 'openshift-ovirt-infra', 'openshift-ovn-kubernetes', 'openshift-platform-operators', 'openshift-rbac-permissions', 'openshift-route-controller-manager', 'openshift-route-monitor-operator', 'openshift-scanning', 'openshift-sdn', 'openshift-security', 'openshift-service-ca', 'openshift-service-ca-operator', 'openshift-splunk-forwarder-operator', 'openshift-sre-pruning', 'openshift-suricata', 'openshift-user-workload-monitoring', 'openshift-validation-webhook', 'openshift-velero', 'openshift-vsphere-infra'] || variables.ns.startsWith('kube-') || variables.ns.startsWith('redhat-'))))
          name: inScope
        - expression: variables.user in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller1
        - expression: (variables.user == 'backplane-cluster-admin' || variables.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep'))
          name: caller2
        - expression: (variables.caller2 || (request.operation == 'DELETE' && variables.caller1))
          name: exempt
        - expression: (variables.inScope && !(variables.exempt))
          name: applies
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller3
        - expression: variables.caller3
          name: anonymous
        - expression: |-
            (object.?spec.?tolerations.orValue(dyn(null)) == null ? [] : object.spec.tolerations).map(t,
            		t.?key.orValue('') != '' ? t.key in ['node-role.kubernetes.io/master', 'node-role.kubernetes.io/control-plane', 'node-role.kubernetes.io/infra'] && t.?effect.orValue('') in ['', 'NoSchedule', 'PreferNoSchedule'] : t.?operator.orValue('') == 'Exists' && t.?effect.orValue('') in ['', 'NoSchedule', 'PreferNoSchedule'],
            		'a toleration of ' + (t.?key.orValue('') == '' ? 'every taint' : t.key) + (t.?effect.orValue('') == '' ? '' : ':' + t.effect))
          name: check0Found
        - expression: |-
            [oldObject].map(object,
            (object.?spec.?tolerations.orValue(dyn(null)) == null ? [] : object.spec.tolerations).map(t,
            		t.?key.orValue('') != '' ? t.key in ['node-role.kubernetes.io/master', 'node-role.kubernetes.io/control-plane', 'node-role.kubernetes.io/infra'] && t.?effect.orValue('') in ['', 'NoSchedule', 'PreferNoSchedule'] : t.?operator.orValue('') == 'Exists' && t.?effect.orValue('') in ['', 'NoSchedule', 'PreferNoSchedule'],
            		'a toleration of ' + (t.?key.orValue('') == '' ? 'every taint' : t.key) + (t.?effect.orValue('') == '' ? '' : ':' + t.effect))
            )[0]
          name: check0FoundStored
        - expression: 'request.operation != ''CREATE'' && oldObject != null ? dyn(size(variables.check0FoundStored) == 0 ? variables.check0Found : variables.check0Found.filter(o, !(o in dyn(variables.check0FoundStored)))) : variables.check0Found'
          name: check0Offenders
        - expression: (variables.applies && (request.operation in ['CREATE', 'UPDATE'] && size(variables.check0Found) > 0 && !((request.operation != 'CREATE' && oldObject != null && object.?spec.?tolerations == oldObject.?spec.?tolerations)) && size(variables.check0Offenders) > 0))
          name: check0Refuses
        - expression: 'string(variables.check0Offenders[0]) + (size(variables.check0Offenders) > 1 ? '', '' + string(variables.check0Offenders[1]) + (size(variables.check0Offenders) > 2 ? '', '' + string(variables.check0Offenders[2]) : '''') : '''')'
          name: check0RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"pod-validation"},"name":"sre-pod-validation"},"spec":{"policyName":"sre-pod-validation","validationActions":["Warn"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: pod-validation
        name: sre-pod-validation
      spec:
        policyName: sre-pod-validation
        validationActions:
        - Warn
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"prometheusrule-validation"},"name":"sre-prometheusrule-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"exemptWhen1"},{"expression":"","name":"caller1"},{"expression":"","name":"caller2"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"excused"},{"expression":"","name":"caller3"},{"expression":"","name":"anonymous"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: prometheusrule-validation
        name: sre-prometheusrule-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || ([(has(request.namespace) ? request.namespace : '''')].exists(s, ((s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-diagnostics'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'')) && !(s in [''openshift-customer-monitoring'', ''openshift-user-workload-monitoring'']))) && !((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'')) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || (g == ''system:serviceaccounts:openshift'' || ((g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-''))) && !(g == ''system:serviceaccounts:openshift-gitops'')))))) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - monitoring.coreos.com
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            resources:
            - prometheusrules
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'prometheusrule-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''prometheusrule-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'prometheusrule-validation refuses this request: rules in managed namespaces page SRE. Put yours in a namespace of your own, with user workload monitoring.'
          messageExpression: 'variables.check0Refuses ? ''prometheusrule-validation refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + '': rules in managed namespaces page SRE. Put yours in a namespace of your own, with user workload monitoring.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: "true"
          name: inScope
        - expression: '(request.operation == ''CREATE'' ? object : oldObject).?metadata.?labels[?''app.kubernetes.io/name''].orValue('''') == ''stackrox'''
          name: exemptWhen1
        - expression: variables.user in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller1
        - expression: ((variables.user in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || variables.user.startsWith('kube:')) || variables.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops'))))))
          name: caller2
        - expression: (variables.caller2 || (request.operation == 'DELETE' && variables.caller1))
          name: exempt
        - expression: '!(variables.exempt)'
          name: applies
        - expression: variables.exemptWhen1
          name: excused
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller3
        - expression: variables.caller3
          name: anonymous
        - expression: (((variables.ns in ['default', 'openshift', 'dedicated-admin', 'goalert', 'configure-goalert-operator', 'keycloak', 'openshift-addon-operator', 'openshift-apiserver', 'openshift-apiserver-operator', 'openshift-aqua', 'openshift-authentication', 'openshift-authentication-operator', 'openshift-aws-vpce-operator', 'openshift-backplane', 'openshift-backplane-cee', 'openshift-backplane-csa', 'openshift-backplane-cse', 'openshift-backplane-csm', 'openshift-backplane-managed-scripts', 'openshift-backplane-mobb', 'openshift-backplane-srep', 'openshift-backplane-srep-ro', 'openshift-backplane-tam', 'openshift-cloud-controller-manager', 'openshift-cloud-controller-manager-operator', 'openshift-cloud-credential-operator', 'openshift-cloud-ingress-operator', 'openshift-cloud-network-config-controller', 'openshift-cluster-api', 'openshift-cluster-csi-drivers', 'openshift-cluster-machine-approver', 'openshift-cluster-node-tuning-operator', 'openshift-cluster-samples-operator', 'openshift-cluster-storage-operator', 'openshift-cluster-version', 'openshift-codeready-workspaces', 'openshift-compliance', 'openshift-compliance-monkey', 'openshift-config', 'openshift-config-managed', 'openshift-config-operator', 'openshift-console', 'openshift-console-operator', 'openshift-console-user-settings', 'openshift-container-security', 'openshift-controller-manager', 'openshift-controller-manager-operator', 'openshift-custom-domains-operator', 'openshift-customer-monitoring', 'openshift-deployment-validation-operator', 'openshift-dns', 'openshift-dns-operator', 'openshift-etcd', 'openshift-etcd-operator', 'openshift-file-integrity', 'openshift-host-network', 'openshift-image-registry', 'openshift-ingress', 'openshift-ingress-canary', 'openshift-ingress-operator', 'openshift-insights', 'openshift-kni-infra', 'openshift-kube-apiserver', 'openshift-kube-apiserver-operator', 'openshift-kube-controller-manager', 'openshift-kube-controller-manager-operator', 'openshift-kube-scheduler', 'openshift-kube-scheduler-operator', 'openshift-kube-storage-version-migrator', 'openshift-kube-storage-version-migrator-operator', 'openshift-logging', 'openshift-machine-api', 'openshift-machine-config-operator', 'openshift-managed-node-metadata-operator', 'openshift-managed-upgrade-operator', 'openshift-marketplace', 'openshift-monitoring', 'openshift-multus', 'openshift-must-gather-operator', 'openshift-network-diagnostics', 'openshift-network-operator', 'openshift-nutanix-infra', 'openshift-oauth-apiserver', 'openshift-observability-operator', 'openshift-ocm-agent-operator', 'openshift-openstack-infra', 'openshift-operator-lifecycle-manager', 'openshift-operators', 'openshift-operators-redhat', 'openshift-osd-metrics', 'openshift-ovirt-infra', 'openshift-ovn-kubernetes', 'openshift-platform-operators', 'openshift-rbac-permissions', 'openshift-route-controller-manager', 'openshift-route-monitor-operator', 'openshift-scanning', 'openshift-sdn', 'openshift-security', 'openshift-service-ca', 'openshift-service-ca-operator', 'openshift-splunk-forwarder-operator', 'openshift-sre-pruning', 'openshift-suricata', 'openshift-user-workload-monitoring', 'openshift-validation-webhook', 'openshift-velero', 'openshift-vsphere-infra'] || variables.ns.startsWith('kube-') || variables.ns.startsWith('redhat-')) && !(variables.ns in ['openshift-customer-monitoring', 'openshift-user-workload-monitoring'])) && variables.applies && !(variables.excused))
          name: check0Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check0RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"prometheusrule-validation"},"name":"sre-prometheusrule-validation"},"spec":{"policyName":"sre-prometheusrule-validation","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: prometheusrule-validation
        name: sre-prometheusrule-validation
      spec:
        policyName: sre-prometheusrule-validation
        validationActions:
        - Deny
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"regular-user-validation"},"name":"sre-regular-user-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"caller2"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"caller3"},{"expression":"","name":"anonymous"},{"expression":"","name":"caller4"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"},{"expression":"","name":"caller5"},{"expression":"","name":"caller6"},{"expression":"","name":"check1Refuses"},{"expression":"","name":"check1RefusesText"},{"expression":"","name":"caller7"},{"expression":"","name":"check2Refuses"},{"expression":"","name":"check2RefusesText"},{"expression":"","name":"caller8"},{"expression":"","name":"check3Refuses"},{"expression":"","name":"check3RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: regular-user-validation
        name: sre-regular-user-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (((((request.resource.group == '''' && (request.resource.resource == ''configmaps'' && (has(request.subResource) ? request.subResource : '''') == '''')) && ([(has(request.namespace) ? request.namespace : '''')].exists(s, s == ''openshift-config'') && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s == ''user-ca-bundle''))) && !((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || (g == ''system:serviceaccounts:openshift'' || ((g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-''))) && !(g == ''system:serviceaccounts:openshift-gitops'')))))))) || ((request.resource.group in [''machine.openshift.io'', ''cloudcredential.openshift.io'', ''managed.openshift.io'', ''addons.managed.openshift.io'', ''cloudingress.managed.openshift.io'', ''ocmagent.managed.openshift.io'', ''splunkforwarder.managed.openshift.io'', ''upgrade.managed.openshift.io''] || (request.resource.group == ''autoscaling.openshift.io'' && (request.resource.resource in [''clusterautoscalers'', ''machineautoscalers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''config.openshift.io'' && (request.resource.resource in [''schedulers'', ''apiservers'', ''proxies''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''operator.openshift.io'' && (request.resource.resource in [''kubeapiservers'', ''openshiftapiservers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''network.openshift.io'' && ((request.resource.resource == ''netnamespaces'' && (has(request.subResource) ? request.subResource : '''') == '''') || request.resource.resource == ''netnamespaces''))) && !(((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || (g == ''system:serviceaccounts:openshift'' || ((g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-''))) && !(g == ''system:serviceaccounts:openshift-gitops'')))))) || ((request.resource.group == ''cloudcredential.openshift.io'' && request.resource.resource == ''credentialsrequests'') && request.userInfo.username.startsWith(''system:serviceaccount:'')) || ((request.resource.group == ''managed.openshift.io'' && request.resource.resource == ''customdomains'') && request.userInfo.groups.exists(g, g in [''cluster-admins'', ''dedicated-admins''])) || (((request.resource.group == ''network.openshift.io'' && request.resource.resource == ''netnamespaces'') && request.operation in [''CREATE'', ''UPDATE''] && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, !((s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-diagnostics'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra'', ''com'', ''io'', ''in''] || s.startsWith(''kube-'') || s.startsWith(''redhat-''))))) && request.userInfo.groups.exists(g, g in [''cluster-admins'', ''dedicated-admins'']))))) || ((request.resource.group == ''config.openshift.io'' && ((request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == '''') || (request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == ''status''))) && !(((request.userInfo.username == ''system:serviceaccount:openshift-managed-upgrade-operator:managed-upgrade-operator'' || request.userInfo.username.startsWith(''kube:'') || request.userInfo.username.startsWith(''system:serviceaccount:openshift-cluster-version:'')) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))))) || ((request.resource.group == ''machineconfiguration.openshift.io'' && (request.resource.resource in [''machineconfigs'', ''machineconfigpools''] && (has(request.subResource) ? request.subResource : '''') == '''')) && !(((request.userInfo.username in [''system:admin'', ''system:serviceaccount:openshift-cluster-node-tuning-operator:cluster-node-tuning-operator'', ''system:serviceaccount:openshift-sandboxed-containers-operator:default''] || request.userInfo.username.startsWith(''system:serviceaccount:openshift-machine-config-operator:'')) || request.userInfo.groups.exists(g, g == ''cluster-admins''))))) && !(((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - ""
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            - CONNECT
            resources:
            - configmaps
            scope: '*'
          - apiGroups:
            - machine.openshift.io
            - cloudcredential.openshift.io
            - managed.openshift.io
            - addons.managed.openshift.io
            - cloudingress.managed.openshift.io
            - ocmagent.managed.openshift.io
            - splunkforwarder.managed.openshift.io
            - upgrade.managed.openshift.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            - CONNECT
            resources:
            - '*/*'
            scope: '*'
          - apiGroups:
            - autoscaling.openshift.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            - CONNECT
            resources:
            - clusterautoscalers
            - machineautoscalers
            scope: '*'
          - apiGroups:
            - config.openshift.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            - CONNECT
            resources:
            - schedulers
            - apiservers
            - proxies
            scope: '*'
          - apiGroups:
            - operator.openshift.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            - CONNECT
            resources:
            - kubeapiservers
            - openshiftapiservers
            scope: '*'
          - apiGroups:
            - network.openshift.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            - CONNECT
            resources:
            - netnamespaces
            - netnamespaces/*
            scope: '*'
          - apiGroups:
            - config.openshift.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            - CONNECT
            resources:
            - clusterversions
            - clusterversions/status
            scope: '*'
          - apiGroups:
            - machineconfiguration.openshift.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            - CONNECT
            resources:
            - machineconfigs
            - machineconfigpools
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'regular-user-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''regular-user-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'regular-user-validation refuses this request: SRE manages the cluster''s trust bundle. Change it in OpenShift Cluster Manager.'
          messageExpression: 'variables.check0Refuses ? ''regular-user-validation refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + ": SRE manages the cluster''s trust bundle. Change it in OpenShift Cluster Manager." : '''''
          reason: Forbidden
        - expression: '!variables.check1Refuses'
          message: 'regular-user-validation refuses this request: SRE manages this resource. Make the change in OpenShift Cluster Manager, or open a support case.'
          messageExpression: 'variables.check1Refuses ? ''regular-user-validation refuses '' + (size(variables.check1RefusesText) > 120 ? variables.check1RefusesText.substring(0, 120) + ''...'' : variables.check1RefusesText).replace(''\n'', '' '') + '': SRE manages this resource. Make the change in OpenShift Cluster Manager, or open a support case.'' : '''''
          reason: Forbidden
        - expression: '!variables.check2Refuses'
          message: 'regular-user-validation refuses this request: SRE runs this cluster''s upgrades. Schedule one in OpenShift Cluster Manager.'
          messageExpression: 'variables.check2Refuses ? ''regular-user-validation refuses '' + (size(variables.check2RefusesText) > 120 ? variables.check2RefusesText.substring(0, 120) + ''...'' : variables.check2RefusesText).replace(''\n'', '' '') + ": SRE runs this cluster''s upgrades. Schedule one in OpenShift Cluster Manager." : '''''
          reason: Forbidden
        - expression: '!variables.check3Refuses'
          message: 'regular-user-validation refuses this request: this reconfigures and reboots nodes. Ask a member of cluster-admins to make the change.'
          messageExpression: 'variables.check3Refuses ? ''regular-user-validation refuses '' + (size(variables.check3RefusesText) > 120 ? variables.check3RefusesText.substring(0, 120) + ''...'' : variables.check3RefusesText).replace(''\n'', '' '') + '': this reconfigures and reboots nodes. Ask a member of cluster-admins to make the change.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: "true"
          name: inScope
        - expression: variables.user in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller1
        - expression: (variables.user == 'backplane-cluster-admin' || variables.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep'))
          name: caller2
        - expression: (variables.caller2 || (request.operation == 'DELETE' && variables.caller1))
          name: exempt
        - expression: '!(variables.exempt)'
          name: applies
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller3
        - expression: variables.caller3
          name: anonymous
        - expression: (((variables.user in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || variables.user.startsWith('kube:') || (variables.user.startsWith('system:serviceaccount:') && (variables.user.startsWith('system:serviceaccount:hive:') || variables.user.startsWith('system:serviceaccount:hypershift:') || variables.user.startsWith('system:serviceaccount:ocm:') || variables.user.startsWith('system:serviceaccount:multicluster-engine:') || variables.user.startsWith('system:serviceaccount:multicluster-hub:') || variables.user.startsWith('system:serviceaccount:open-cluster-management:') || variables.user.startsWith('system:serviceaccount:open-cluster-management-')))) || (variables.user.startsWith('system:') && !((variables.user in ['system:anonymous', 'system:unauthenticated'] || (variables.user.startsWith('system:serviceaccount:') || variables.user.startsWith('system:customer-break-glass:')))))) || variables.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops'))))))
          name: caller4
        - expression: '(((variables.group == '''' && (variables.resource == ''configmaps'' && (has(request.subResource) ? request.subResource : '''') == '''')) && (variables.ns == ''openshift-config'' && variables.name == ''user-ca-bundle'')) && variables.applies && !(variables.caller4))'
          name: check0Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check0RefusesText
        - expression: variables.user.startsWith('system:serviceaccount:')
          name: caller5
        - expression: variables.groups.exists(g, g in ['cluster-admins', 'dedicated-admins'])
          name: caller6
        - expression: '((variables.group in [''machine.openshift.io'', ''cloudcredential.openshift.io'', ''managed.openshift.io'', ''addons.managed.openshift.io'', ''cloudingress.managed.openshift.io'', ''ocmagent.managed.openshift.io'', ''splunkforwarder.managed.openshift.io'', ''upgrade.managed.openshift.io''] || (variables.group == ''autoscaling.openshift.io'' && (variables.resource in [''clusterautoscalers'', ''machineautoscalers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (variables.group == ''config.openshift.io'' && (variables.resource in [''schedulers'', ''apiservers'', ''proxies''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (variables.group == ''operator.openshift.io'' && (variables.resource in [''kubeapiservers'', ''openshiftapiservers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (variables.group == ''network.openshift.io'' && ((variables.resource == ''netnamespaces'' && (has(request.subResource) ? request.subResource : '''') == '''') || variables.resource == ''netnamespaces''))) && variables.applies && !((variables.caller4 || ((variables.group == ''cloudcredential.openshift.io'' && variables.resource == ''credentialsrequests'') && variables.caller5) || ((variables.group == ''managed.openshift.io'' && variables.resource == ''customdomains'') && variables.caller6) || (((variables.group == ''network.openshift.io'' && variables.resource == ''netnamespaces'') && request.operation in [''CREATE'', ''UPDATE''] && !((variables.name in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-diagnostics'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra'', ''com'', ''io'', ''in''] || variables.name.startsWith(''kube-'') || variables.name.startsWith(''redhat-'')))) && variables.caller6))))'
          name: check1Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check1RefusesText
        - expression: ((variables.user == 'system:serviceaccount:openshift-managed-upgrade-operator:managed-upgrade-operator' || variables.user.startsWith('kube:') || variables.user.startsWith('system:serviceaccount:openshift-cluster-version:')) || (variables.user.startsWith('system:') && !((variables.user in ['system:anonymous', 'system:unauthenticated'] || (variables.user.startsWith('system:serviceaccount:') || variables.user.startsWith('system:customer-break-glass:'))))))
          name: caller7
        - expression: '((variables.group == ''config.openshift.io'' && ((variables.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == '''') || (variables.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == ''status''))) && variables.applies && !(variables.caller7))'
          name: check2Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check2RefusesText
        - expression: ((variables.user in ['system:admin', 'system:serviceaccount:openshift-cluster-node-tuning-operator:cluster-node-tuning-operator', 'system:serviceaccount:openshift-sandboxed-containers-operator:default'] || variables.user.startsWith('system:serviceaccount:openshift-machine-config-operator:')) || variables.groups.exists(g, g == 'cluster-admins'))
          name: caller8
        - expression: '((variables.group == ''machineconfiguration.openshift.io'' && (variables.resource in [''machineconfigs'', ''machineconfigpools''] && (has(request.subResource) ? request.subResource : '''') == '''')) && variables.applies && !(variables.caller8))'
          name: check3Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check3RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"regular-user-validation"},"name":"sre-regular-user-validation"},"spec":{"policyName":"sre-regular-user-validation","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: regular-user-validation
        name: sre-regular-user-validation
      spec:
        policyName: sre-regular-user-validation
        validationActions:
        - Deny
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"scc-validation"},"name":"sre-scc-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"caller2"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"caller3"},{"expression":"","name":"anonymous"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: scc-validation
        name: sre-scc-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || ([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s in [''anyuid'', ''hostaccess'', ''hostmount-anyuid'', ''hostnetwork'', ''hostnetwork-v2'', ''node-exporter'', ''nonroot'', ''nonroot-v2'', ''privileged'', ''restricted'', ''restricted-v2'']) && !((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:serviceaccount:openshift-kube-apiserver-operator:kube-apiserver-operator'', ''system:serviceaccount:openshift-monitoring:cluster-monitoring-operator''] || request.userInfo.username.startsWith(''system:serviceaccount:openshift-cluster-version:'')) || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - security.openshift.io
            apiVersions:
            - '*'
            operations:
            - UPDATE
            - DELETE
            resources:
            - securitycontextconstraints
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'scc-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''scc-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'scc-validation refuses this request: platform pods and upgrades depend on the default constraints. Copy it under a new name, and change the copy.'
          messageExpression: 'variables.check0Refuses ? ''scc-validation refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + '': platform pods and upgrades depend on the default constraints. Copy it under a new name, and change the copy.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: "true"
          name: inScope
        - expression: variables.user in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller1
        - expression: ((variables.user in ['backplane-cluster-admin', 'system:admin', 'system:serviceaccount:openshift-kube-apiserver-operator:kube-apiserver-operator', 'system:serviceaccount:openshift-monitoring:cluster-monitoring-operator'] || variables.user.startsWith('system:serviceaccount:openshift-cluster-version:')) || variables.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep'))
          name: caller2
        - expression: (variables.caller2 || (request.operation == 'DELETE' && variables.caller1))
          name: exempt
        - expression: '!(variables.exempt)'
          name: applies
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller3
        - expression: variables.caller3
          name: anonymous
        - expression: (variables.name in ['anyuid', 'hostaccess', 'hostmount-anyuid', 'hostnetwork', 'hostnetwork-v2', 'node-exporter', 'nonroot', 'nonroot-v2', 'privileged', 'restricted', 'restricted-v2'] && variables.applies)
          name: check0Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check0RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"scc-validation"},"name":"sre-scc-validation"},"spec":{"policyName":"sre-scc-validation","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: scc-validation
        name: sre-scc-validation
      spec:
        policyName: sre-scc-validation
        validationActions:
        - Deny
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"sdn-migration-validation"},"name":"sre-sdn-migration-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"caller2"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"caller3"},{"expression":"","name":"anonymous"},{"expression":"","name":"check0Changes"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"},{"expression":"","name":"check1Found"},{"expression":"","name":"check1FoundStored"},{"expression":"","name":"check1Offenders"},{"expression":"","name":"check1Refuses"},{"expression":"","name":"check1RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: sdn-migration-validation
        name: sre-sdn-migration-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(((request.userInfo.username in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || request.userInfo.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops')))))) || (request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'])))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && 'guardbee:webhook-probe' in request.userInfo.groups)
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - config.openshift.io
            apiVersions:
            - '*'
            operations:
            - UPDATE
            resources:
            - networks
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'sdn-migration-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''sdn-migration-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'sdn-migration-validation refuses this request: a migration that goes wrong takes the cluster''s network down. Request one in OpenShift Cluster Manager.'
          messageExpression: 'variables.check0Refuses ? ''sdn-migration-validation refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + (size(variables.check0Changes) > 3 ? '' and '' + string(size(variables.check0Changes) - 3) + '' more'' : '''') + ": a migration that goes wrong takes the cluster''s network down. Request one in OpenShift Cluster Manager." : '''''
          reason: Forbidden
        - expression: '!variables.check1Refuses'
          message: 'sdn-migration-validation refuses this request: it switches this guardrail off, and only SRE may set it. Leave it off.'
          messageExpression: 'variables.check1Refuses ? ''sdn-migration-validation refuses '' + (size(variables.check1RefusesText) > 120 ? variables.check1RefusesText.substring(0, 120) + ''...'' : variables.check1RefusesText).replace(''\n'', '' '') + (size(variables.check1Offenders) > 3 ? '' and '' + string(size(variables.check1Offenders) - 3) + '' more'' : '''') + '': it switches this guardrail off, and only SRE may set it. Leave it off.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: "true"
          name: inScope
        - expression: variables.user in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller1
        - expression: (variables.user in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || variables.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops'))))))
          name: caller2
        - expression: (variables.caller2 || (request.operation == 'DELETE' && variables.caller1))
          name: exempt
        - expression: '!(variables.exempt)'
          name: applies
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller3
        - expression: variables.caller3
          name: anonymous
        - expression: |-
            object.?spec.?networkType.orValue('') == oldObject.?spec.?networkType.orValue('') ||
            				object.?spec.?networkType.orValue('') == oldObject.?status.?networkType.orValue('') ||
            				oldObject.?metadata.?annotations[?'unsupported-red-hat-internal-testing'].orValue('') == 'true'
            				? [] : ['the network type ' + object.?spec.?networkType.orValue('(not set)')]
          name: check0Changes
        - expression: (variables.applies && size(variables.check0Changes) > 0)
          name: check0Refuses
        - expression: 'string(variables.check0Changes[0]) + (size(variables.check0Changes) > 1 ? '', '' + string(variables.check0Changes[1]) + (size(variables.check0Changes) > 2 ? '', '' + string(variables.check0Changes[2]) : '''') : '''')'
          name: check0RefusesText
        - expression: 'object.?metadata.?annotations[?''unsupported-red-hat-internal-testing''].orValue('''') == ''true'' ? [''the annotation unsupported-red-hat-internal-testing''] : []'
          name: check1Found
        - expression: |-
            [oldObject].map(object,
            object.?metadata.?annotations[?'unsupported-red-hat-internal-testing'].orValue('') == 'true' ? ['the annotation unsupported-red-hat-internal-testing'] : []
            )[0]
          name: check1FoundStored
        - expression: 'request.operation != ''CREATE'' && oldObject != null ? dyn(size(variables.check1FoundStored) == 0 ? variables.check1Found : variables.check1Found.filter(o, !(o in dyn(variables.check1FoundStored)))) : variables.check1Found'
          name: check1Offenders
        - expression: (variables.applies && (request.operation in ['CREATE', 'UPDATE'] && size(variables.check1Found) > 0 && !((request.operation != 'CREATE' && oldObject != null && object.?metadata.?annotations[?'unsupported-red-hat-internal-testing'] == oldObject.?metadata.?annotations[?'unsupported-red-hat-internal-testing'])) && size(variables.check1Offenders) > 0))
          name: check1Refuses
        - expression: 'string(variables.check1Offenders[0]) + (size(variables.check1Offenders) > 1 ? '', '' + string(variables.check1Offenders[1]) + (size(variables.check1Offenders) > 2 ? '', '' + string(variables.check1Offenders[2]) : '''') : '''')'
          name: check1RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"sdn-migration-validation"},"name":"sre-sdn-migration-validation"},"spec":{"policyName":"sre-sdn-migration-validation","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: sdn-migration-validation
        name: sre-sdn-migration-validation
      spec:
        policyName: sre-sdn-migration-validation
        validationActions:
        - Deny
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"serviceaccount-validation"},"name":"sre-serviceaccount-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"caller2"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"caller3"},{"expression":"","name":"anonymous"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: serviceaccount-validation
        name: sre-serviceaccount-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (([(has(request.namespace) ? request.namespace : '''')].exists(s, ((s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-diagnostics'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'')) && !(s in [''default'', ''openshift-logging'', ''openshift-operators'', ''openshift-user-workload-monitoring'']))) && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, !(s in [''builder'', ''default'', ''deployer'']))) && !(((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || (g == ''system:serviceaccounts:openshift'' || ((g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-''))) && !(g == ''system:serviceaccounts:openshift-gitops'')))))) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - ""
            apiVersions:
            - '*'
            operations:
            - DELETE
            resources:
            - serviceaccounts
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'serviceaccount-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''serviceaccount-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'serviceaccount-validation refuses this request: a platform component runs as this account. Leave it in place, or open a support case.'
          messageExpression: 'variables.check0Refuses ? ''serviceaccount-validation refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + '': a platform component runs as this account. Leave it in place, or open a support case.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: "true"
          name: inScope
        - expression: variables.user in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller1
        - expression: (((variables.user in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || variables.user.startsWith('kube:') || (variables.user.startsWith('system:serviceaccount:') && (variables.user.startsWith('system:serviceaccount:hive:') || variables.user.startsWith('system:serviceaccount:hypershift:') || variables.user.startsWith('system:serviceaccount:ocm:') || variables.user.startsWith('system:serviceaccount:multicluster-engine:') || variables.user.startsWith('system:serviceaccount:multicluster-hub:') || variables.user.startsWith('system:serviceaccount:open-cluster-management:') || variables.user.startsWith('system:serviceaccount:open-cluster-management-')))) || (variables.user.startsWith('system:') && !((variables.user in ['system:anonymous', 'system:unauthenticated'] || (variables.user.startsWith('system:serviceaccount:') || variables.user.startsWith('system:customer-break-glass:')))))) || variables.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops'))))))
          name: caller2
        - expression: (variables.caller2 || (request.operation == 'DELETE' && variables.caller1))
          name: exempt
        - expression: '!(variables.exempt)'
          name: applies
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller3
        - expression: variables.caller3
          name: anonymous
        - expression: ((((variables.ns in ['default', 'openshift', 'dedicated-admin', 'goalert', 'configure-goalert-operator', 'keycloak', 'openshift-addon-operator', 'openshift-apiserver', 'openshift-apiserver-operator', 'openshift-aqua', 'openshift-authentication', 'openshift-authentication-operator', 'openshift-aws-vpce-operator', 'openshift-backplane', 'openshift-backplane-cee', 'openshift-backplane-csa', 'openshift-backplane-cse', 'openshift-backplane-csm', 'openshift-backplane-managed-scripts', 'openshift-backplane-mobb', 'openshift-backplane-srep', 'openshift-backplane-srep-ro', 'openshift-backplane-tam', 'openshift-cloud-controller-manager', 'openshift-cloud-controller-manager-operator', 'openshift-cloud-credential-operator', 'openshift-cloud-ingress-operator', 'openshift-cloud-network-config-controller', 'openshift-cluster-api', 'openshift-cluster-csi-drivers', 'openshift-cluster-machine-approver', 'openshift-cluster-node-tuning-operator', 'openshift-cluster-samples-operator', 'openshift-cluster-storage-operator', 'openshift-cluster-version', 'openshift-codeready-workspaces', 'openshift-compliance', 'openshift-compliance-monkey', 'openshift-config', 'openshift-config-managed', 'openshift-config-operator', 'openshift-console', 'openshift-console-operator', 'openshift-console-user-settings', 'openshift-container-security', 'openshift-controller-manager', 'openshift-controller-manager-operator', 'openshift-custom-domains-operator', 'openshift-customer-monitoring', 'openshift-deployment-validation-operator', 'openshift-dns', 'openshift-dns-operator', 'openshift-etcd', 'openshift-etcd-operator', 'openshift-file-integrity', 'openshift-host-network', 'openshift-image-registry', 'openshift-ingress', 'openshift-ingress-canary', 'openshift-ingress-operator', 'openshift-insights', 'openshift-kni-infra', 'openshift-kube-apiserver', 'openshift-kube-apiserver-operator', 'openshift-kube-controller-manager', 'openshift-kube-controller-manager-operator', 'openshift-kube-scheduler', 'openshift-kube-scheduler-operator', 'openshift-kube-storage-version-migrator', 'openshift-kube-storage-version-migrator-operator', 'openshift-logging', 'openshift-machine-api', 'openshift-machine-config-operator', 'openshift-managed-node-metadata-operator', 'openshift-managed-upgrade-operator', 'openshift-marketplace', 'openshift-monitoring', 'openshift-multus', 'openshift-must-gather-operator', 'openshift-network-diagnostics', 'openshift-network-operator', 'openshift-nutanix-infra', 'openshift-oauth-apiserver', 'openshift-observability-operator', 'openshift-ocm-agent-operator', 'openshift-openstack-infra', 'openshift-operator-lifecycle-manager', 'openshift-operators', 'openshift-operators-redhat', 'openshift-osd-metrics', 'openshift-ovirt-infra', 'openshift-ovn-kubernetes', 'openshift-platform-operators', 'openshift-rbac-permissions', 'openshift-route-controller-manager', 'openshift-route-monitor-operator', 'openshift-scanning', 'openshift-sdn', 'openshift-security', 'openshift-service-ca', 'openshift-service-ca-operator', 'openshift-splunk-forwarder-operator', 'openshift-sre-pruning', 'openshift-suricata', 'openshift-user-workload-monitoring', 'openshift-validation-webhook', 'openshift-velero', 'openshift-vsphere-infra'] || variables.ns.startsWith('kube-') || variables.ns.startsWith('redhat-')) && !(variables.ns in ['default', 'openshift-logging', 'openshift-operators', 'openshift-user-workload-monitoring'])) && !(variables.name in ['builder', 'default', 'deployer'])) && variables.applies)
          name: check0Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check0RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"serviceaccount-validation"},"name":"sre-serviceaccount-validation"},"spec":{"policyName":"sre-serviceaccount-validation","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: serviceaccount-validation
        name: sre-serviceaccount-validation
      spec:
        policyName: sre-serviceaccount-validation
        validationActions:
        - Deny
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"techpreviewnoupgrade-validation"},"name":"sre-techpreviewnoupgrade-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"caller2"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"caller3"},{"expression":"","name":"anonymous"},{"expression":"","name":"check0Found"},{"expression":"","name":"check0FoundStored"},{"expression":"","name":"check0Offenders"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: techpreviewnoupgrade-validation
        name: sre-techpreviewnoupgrade-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(((request.userInfo.username == 'backplane-cluster-admin' || request.userInfo.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep')) || (request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'])))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && 'guardbee:webhook-probe' in request.userInfo.groups)
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - config.openshift.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            resources:
            - featuregates
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'techpreviewnoupgrade-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''techpreviewnoupgrade-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'techpreviewnoupgrade-validation refuses this request: it cannot be undone, and the cluster could never be upgraded again. Keep the default feature set.'
          messageExpression: 'variables.check0Refuses ? ''techpreviewnoupgrade-validation refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + (size(variables.check0Offenders) > 3 ? '' and '' + string(size(variables.check0Offenders) - 3) + '' more'' : '''') + '': it cannot be undone, and the cluster could never be upgraded again. Keep the default feature set.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: "true"
          name: inScope
        - expression: variables.user in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller1
        - expression: (variables.user == 'backplane-cluster-admin' || variables.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep'))
          name: caller2
        - expression: (variables.caller2 || (request.operation == 'DELETE' && variables.caller1))
          name: exempt
        - expression: '!(variables.exempt)'
          name: applies
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller3
        - expression: variables.caller3
          name: anonymous
        - expression: |-
            object.?spec.?featureSet.orValue('') in ['TechPreviewNoUpgrade', 'DevPreviewNoUpgrade', 'CustomNoUpgrade']
            				? ['the feature set ' + object.spec.featureSet] : []
          name: check0Found
        - expression: |-
            [oldObject].map(object,
            object.?spec.?featureSet.orValue('') in ['TechPreviewNoUpgrade', 'DevPreviewNoUpgrade', 'CustomNoUpgrade']
            				? ['the feature set ' + object.spec.featureSet] : []
            )[0]
          name: check0FoundStored
        - expression: 'request.operation != ''CREATE'' && oldObject != null ? dyn(size(variables.check0FoundStored) == 0 ? variables.check0Found : variables.check0Found.filter(o, !(o in dyn(variables.check0FoundStored)))) : variables.check0Found'
          name: check0Offenders
        - expression: (variables.applies && (request.operation in ['CREATE', 'UPDATE'] && size(variables.check0Found) > 0 && !((request.operation != 'CREATE' && oldObject != null && object.?spec.?featureSet == oldObject.?spec.?featureSet)) && size(variables.check0Offenders) > 0))
          name: check0Refuses
        - expression: 'string(variables.check0Offenders[0]) + (size(variables.check0Offenders) > 1 ? '', '' + string(variables.check0Offenders[1]) + (size(variables.check0Offenders) > 2 ? '', '' + string(variables.check0Offenders[2]) : '''') : '''')'
          name: check0RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"techpreviewnoupgrade-validation"},"name":"sre-techpreviewnoupgrade-validation"},"spec":{"policyName":"sre-techpreviewnoupgrade-validation","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: techpreviewnoupgrade-validation
        name: sre-techpreviewnoupgrade-validation
      spec:
        policyName: sre-techpreviewnoupgrade-validation
        validationActions:
        - Deny
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"guardbee-protection"},"name":"sre-guardbee-protection"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{"matchLabels":{"kubernetes.io/metadata.name":"openshift-validation-webhook"}},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"caller2"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"check0Protects"},{"expression":"","name":"check0ProtectsStored"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"},{"expression":"","name":"check1Refuses"},{"expression":"","name":"check1RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: guardbee-protection
        name: sre-guardbee-protection
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || ((((request.resource.group == ''admissionregistration.k8s.io'' && (request.resource.resource in [''validatingwebhookconfigurations'', ''mutatingwebhookconfigurations''] && (has(request.subResource) ? request.subResource : '''') == '''')) && request.operation in [''UPDATE'', ''DELETE'']) || (((request.resource.group == '''' && ((request.resource.resource in [''namespaces'', ''configmaps'', ''secrets'', ''serviceaccounts'', ''services'', ''endpoints'', ''pods'', ''resourcequotas'', ''limitranges''] && (has(request.subResource) ? request.subResource : '''') == '''') || request.resource.resource == ''namespaces'' || (request.resource.resource in [''services'', ''pods''] && (has(request.subResource) ? request.subResource : '''') == ''status'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''ephemeralcontainers'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''resize''))) || (request.resource.group == ''apps'' && ((request.resource.resource in [''daemonsets'', ''deployments'', ''replicasets''] && (has(request.subResource) ? request.subResource : '''') == '''') || request.resource.resource in [''daemonsets'', ''deployments'', ''replicasets''])) || (request.resource.group == ''discovery.k8s.io'' && (request.resource.resource == ''endpointslices'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''networking.k8s.io'' && (request.resource.resource == ''networkpolicies'' && (has(request.subResource) ? request.subResource : '''') == ''''))) && [(has(request.namespace) ? request.namespace : '''')].exists(s, s == ''openshift-validation-webhook''))) && !(((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || (g == ''system:serviceaccounts:openshift'' || ((g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-''))) && !(g == ''system:serviceaccounts:openshift-gitops'')))))) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: openshift-validation-webhook
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - admissionregistration.k8s.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            resources:
            - validatingwebhookconfigurations
            - mutatingwebhookconfigurations
            scope: '*'
          - apiGroups:
            - ""
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            resources:
            - namespaces
            - namespaces/*
            - configmaps
            - secrets
            - serviceaccounts
            - services
            - services/status
            - endpoints
            - pods
            - pods/status
            - pods/ephemeralcontainers
            - pods/resize
            - resourcequotas
            - limitranges
            scope: '*'
          - apiGroups:
            - apps
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            resources:
            - daemonsets
            - daemonsets/*
            - deployments
            - deployments/*
            - replicasets
            - replicasets/*
            scope: '*'
          - apiGroups:
            - discovery.k8s.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            resources:
            - endpointslices
            scope: '*'
          - apiGroups:
            - networking.k8s.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            resources:
            - networkpolicies
            scope: '*'
        validations:
        - expression: '!variables.check0Refuses'
          message: 'guardbee-protection refuses this request: this webhook enforces one of SRE''s guardrails. If the guardrail is in your way, open a support case.'
          messageExpression: 'variables.check0Refuses ? ''guardbee-protection refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + ": this webhook enforces one of SRE''s guardrails. If the guardrail is in your way, open a support case." : '''''
          reason: Forbidden
        - expression: '!variables.check1Refuses'
          message: 'guardbee-protection refuses this request: this namespace runs the server that enforces SRE''s guardrails. If one is in your way, open a support case.'
          messageExpression: 'variables.check1Refuses ? ''guardbee-protection refuses '' + (size(variables.check1RefusesText) > 120 ? variables.check1RefusesText.substring(0, 120) + ''...'' : variables.check1RefusesText).replace(''\n'', '' '') + ": this namespace runs the server that enforces SRE''s guardrails. If one is in your way, open a support case." : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: "true"
          name: inScope
        - expression: variables.user in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller1
        - expression: (((variables.user in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || variables.user.startsWith('kube:') || (variables.user.startsWith('system:serviceaccount:') && (variables.user.startsWith('system:serviceaccount:hive:') || variables.user.startsWith('system:serviceaccount:hypershift:') || variables.user.startsWith('system:serviceaccount:ocm:') || variables.user.startsWith('system:serviceaccount:multicluster-engine:') || variables.user.startsWith('system:serviceaccount:multicluster-hub:') || variables.user.startsWith('system:serviceaccount:open-cluster-management:') || variables.user.startsWith('system:serviceaccount:open-cluster-management-')))) || (variables.user.startsWith('system:') && !((variables.user in ['system:anonymous', 'system:unauthenticated'] || (variables.user.startsWith('system:serviceaccount:') || variables.user.startsWith('system:customer-break-glass:')))))) || variables.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops'))))))
          name: caller2
        - expression: (variables.caller2 || (request.operation == 'DELETE' && variables.caller1))
          name: exempt
        - expression: '!(variables.exempt)'
          name: applies
        - expression: object.?metadata.?labels[?'guardbee.managed.openshift.io/guardrail'].hasValue()
          name: check0Protects
        - expression: |-
            [oldObject].map(object,
            object.?metadata.?labels[?'guardbee.managed.openshift.io/guardrail'].hasValue()
            )[0]
          name: check0ProtectsStored
        - expression: '(((variables.group == ''admissionregistration.k8s.io'' && (variables.resource in [''validatingwebhookconfigurations'', ''mutatingwebhookconfigurations''] && (has(request.subResource) ? request.subResource : '''') == '''')) && request.operation in [''UPDATE'', ''DELETE'']) && variables.applies && ((request.operation != ''CREATE'' && oldObject != null && variables.check0ProtectsStored) || (request.operation != ''DELETE'' && object != null && variables.check0Protects)))'
          name: check0Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check0RefusesText
        - expression: '((((variables.group == '''' && ((variables.resource in [''namespaces'', ''configmaps'', ''secrets'', ''serviceaccounts'', ''services'', ''endpoints'', ''pods'', ''resourcequotas'', ''limitranges''] && (has(request.subResource) ? request.subResource : '''') == '''') || variables.resource == ''namespaces'' || (variables.resource in [''services'', ''pods''] && (has(request.subResource) ? request.subResource : '''') == ''status'') || (variables.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''ephemeralcontainers'') || (variables.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''resize''))) || (variables.group == ''apps'' && ((variables.resource in [''daemonsets'', ''deployments'', ''replicasets''] && (has(request.subResource) ? request.subResource : '''') == '''') || variables.resource in [''daemonsets'', ''deployments'', ''replicasets''])) || (variables.group == ''discovery.k8s.io'' && (variables.resource == ''endpointslices'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (variables.group == ''networking.k8s.io'' && (variables.resource == ''networkpolicies'' && (has(request.subResource) ? request.subResource : '''') == ''''))) && variables.ns == ''openshift-validation-webhook'') && variables.applies)'
          name: check1Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check1RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"guardbee-protection"},"name":"sre-guardbee-protection"},"spec":{"policyName":"sre-guardbee-protection","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: guardbee-protection
        name: sre-guardbee-protection
      spec:
        policyName: sre-guardbee-protection
        validationActions:
        - Deny
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    annotations:
      guardbee.managed.openshift.io/rings: default
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-policies-hcpnamespace-validation
  spec:
    applyBehavior: CreateOrUpdate
    clusterDeploymentSelector:
      matchExpressions:
      - key: ext-hypershift.openshift.io/cluster-type
        operator: In
        values:
        - management-cluster
        - service-cluster
      - key: hive.openshift.io/version-major-minor
        operator: Exists
      - key: hive.openshift.io/version-major-minor
        operator: NotIn
        values:
        - "4.0"
        - "4.1"
        - "4.2"
        - "4.3"
        - "4.4"
        - "4.5"
        - "4.6"
        - "4.7"
        - "4.8"
        - "4.9"
        - "4.10"
        - "4.11"
        - "4.12"
        - "4.13"
        - "4.14"
        - "4.15"
        - "4.16"
      matchLabels:
        api.openshift.com/managed: "true"
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"hcpnamespace-validation"},"name":"sre-hcpnamespace-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"caller2"},{"expression":"","name":"anonymous"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: hcpnamespace-validation
        name: sre-hcpnamespace-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || ([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, (s.startsWith(''ocm-staging-'') || s.startsWith(''ocm-production-'') || s.startsWith(''ocm-integration-'') || s.startsWith(''klusterlet-'') || s.startsWith(''hs-mc-''))) && !(request.userInfo.username in [''system:admin'', ''system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa'', ''system:serviceaccount:open-cluster-management-agent:klusterlet'', ''system:serviceaccount:hypershift:operator'', ''system:serviceaccount:ocm:ocm'', ''system:serviceaccount:kube-system:namespace-controller'']))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - ""
            apiVersions:
            - '*'
            operations:
            - DELETE
            resources:
            - namespaces
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'hcpnamespace-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''hcpnamespace-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'hcpnamespace-validation refuses this request: this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it.'
          messageExpression: 'variables.check0Refuses ? ''hcpnamespace-validation refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + '': this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: "true"
          name: inScope
        - expression: variables.user in ['system:admin', 'system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa', 'system:serviceaccount:open-cluster-management-agent:klusterlet', 'system:serviceaccount:hypershift:operator', 'system:serviceaccount:ocm:ocm', 'system:serviceaccount:kube-system:namespace-controller']
          name: caller1
        - expression: variables.caller1
          name: exempt
        - expression: '!(variables.exempt)'
          name: applies
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller2
        - expression: variables.caller2
          name: anonymous
        - expression: ((variables.name.startsWith('ocm-staging-') || variables.name.startsWith('ocm-production-') || variables.name.startsWith('ocm-integration-') || variables.name.startsWith('klusterlet-') || variables.name.startsWith('hs-mc-')) && variables.applies)
          name: check0Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check0RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"hcpnamespace-validation"},"name":"sre-hcpnamespace-validation"},"spec":{"policyName":"sre-hcpnamespace-validation","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: hcpnamespace-validation
        name: sre-hcpnamespace-validation
      spec:
        policyName: sre-hcpnamespace-validation
        validationActions:
        - Deny
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    annotations:
      guardbee.managed.openshift.io/rings: default
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-policies-hostedcluster-validation
  spec:
    applyBehavior: CreateOrUpdate
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: Exists
      - key: hive.openshift.io/version-major-minor
        operator: NotIn
        values:
        - "4.0"
        - "4.1"
        - "4.2"
        - "4.3"
        - "4.4"
        - "4.5"
        - "4.6"
        - "4.7"
        - "4.8"
        - "4.9"
        - "4.10"
        - "4.11"
        - "4.12"
        - "4.13"
        - "4.14"
        - "4.15"
        - "4.16"
      matchLabels:
        api.openshift.com/managed: "true"
        ext-hypershift.openshift.io/cluster-type: management-cluster
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"hostedcluster-validation"},"name":"sre-hostedcluster-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"caller2"},{"expression":"","name":"anonymous"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: hostedcluster-validation
        name: sre-hostedcluster-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(request.userInfo.username == 'system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa')) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && 'guardbee:webhook-probe' in request.userInfo.groups)
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - hypershift.openshift.io
            apiVersions:
            - '*'
            operations:
            - DELETE
            resources:
            - hostedclusters
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'hostedcluster-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''hostedcluster-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'hostedcluster-validation refuses this request: this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it.'
          messageExpression: 'variables.check0Refuses ? ''hostedcluster-validation refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + '': this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: "true"
          name: inScope
        - expression: variables.user == 'system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa'
          name: caller1
        - expression: variables.caller1
          name: exempt
        - expression: '!(variables.exempt)'
          name: applies
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller2
        - expression: variables.caller2
          name: anonymous
        - expression: variables.applies
          name: check0Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check0RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"hostedcluster-validation"},"name":"sre-hostedcluster-validation"},"spec":{"policyName":"sre-hostedcluster-validation","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: hostedcluster-validation
        name: sre-hostedcluster-validation
      spec:
        policyName: sre-hostedcluster-validation
        validationActions:
        - Deny
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    annotations:
      guardbee.managed.openshift.io/rings: default
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-policies-hostedcontrolplane-validation
  spec:
    applyBehavior: CreateOrUpdate
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: Exists
      - key: hive.openshift.io/version-major-minor
        operator: NotIn
        values:
        - "4.0"
        - "4.1"
        - "4.2"
        - "4.3"
        - "4.4"
        - "4.5"
        - "4.6"
        - "4.7"
        - "4.8"
        - "4.9"
        - "4.10"
        - "4.11"
        - "4.12"
        - "4.13"
        - "4.14"
        - "4.15"
        - "4.16"
      matchLabels:
        api.openshift.com/managed: "true"
        ext-hypershift.openshift.io/cluster-type: management-cluster
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"hostedcontrolplane-validation"},"name":"sre-hostedcontrolplane-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"caller2"},{"expression":"","name":"anonymous"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: hostedcontrolplane-validation
        name: sre-hostedcontrolplane-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !((request.userInfo.username in ['system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa', 'system:serviceaccount:kube-system:generic-garbage-collector', 'system:serviceaccount:hypershift:operator'] || ((request.userInfo.username.startsWith('system:serviceaccount:') && request.userInfo.username.endsWith(':cluster-api') && size(request.userInfo.username) >= 34) || (request.userInfo.username.startsWith('system:serviceaccount:') && request.userInfo.username.endsWith(':control-plane-pki-operator') && size(request.userInfo.username) >= 49))))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && 'guardbee:webhook-probe' in request.userInfo.groups)
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - hypershift.openshift.io
            apiVersions:
            - '*'
            operations:
            - DELETE
            resources:
            - hostedcontrolplanes
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'hostedcontrolplane-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''hostedcontrolplane-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'hostedcontrolplane-validation refuses this request: this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it.'
          messageExpression: 'variables.check0Refuses ? ''hostedcontrolplane-validation refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + '': this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: "true"
          name: inScope
        - expression: (variables.user in ['system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa', 'system:serviceaccount:kube-system:generic-garbage-collector', 'system:serviceaccount:hypershift:operator'] || ((variables.user.startsWith('system:serviceaccount:') && variables.user.endsWith(':cluster-api') && size(variables.user) >= 34) || (variables.user.startsWith('system:serviceaccount:') && variables.user.endsWith(':control-plane-pki-operator') && size(variables.user) >= 49)))
          name: caller1
        - expression: variables.caller1
          name: exempt
        - expression: '!(variables.exempt)'
          name: applies
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller2
        - expression: variables.caller2
          name: anonymous
        - expression: variables.applies
          name: check0Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check0RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"hostedcontrolplane-validation"},"name":"sre-hostedcontrolplane-validation"},"spec":{"policyName":"sre-hostedcontrolplane-validation","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: hostedcontrolplane-validation
        name: sre-hostedcontrolplane-validation
      spec:
        policyName: sre-hostedcontrolplane-validation
        validationActions:
        - Deny
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    annotations:
      guardbee.managed.openshift.io/rings: default
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-policies-ingresscontroller-validation
  spec:
    applyBehavior: CreateOrUpdate
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: Exists
      - key: hive.openshift.io/version-major-minor
        operator: NotIn
        values:
        - "4.0"
        - "4.1"
        - "4.2"
        - "4.3"
        - "4.4"
        - "4.5"
        - "4.6"
        - "4.7"
        - "4.8"
        - "4.9"
        - "4.10"
        - "4.11"
        - "4.12"
        - "4.13"
        - "4.14"
        - "4.15"
        - "4.16"
      matchLabels:
        api.openshift.com/managed: "true"
        ext-managed.openshift.io/legacy-ingress-support: "false"
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"ingresscontroller-validation"},"name":"sre-ingresscontroller-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"caller2"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"caller3"},{"expression":"","name":"anonymous"},{"expression":"","name":"check0Found"},{"expression":"","name":"check0FoundStored"},{"expression":"","name":"check0Offenders"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: ingresscontroller-validation
        name: sre-ingresscontroller-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(((((request.userInfo.username in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || request.userInfo.username.startsWith('kube:') || (request.userInfo.username.startsWith('system:serviceaccount:') && (request.userInfo.username.startsWith('system:serviceaccount:hive:') || request.userInfo.username.startsWith('system:serviceaccount:hypershift:') || request.userInfo.username.startsWith('system:serviceaccount:ocm:') || request.userInfo.username.startsWith('system:serviceaccount:multicluster-engine:') || request.userInfo.username.startsWith('system:serviceaccount:multicluster-hub:') || request.userInfo.username.startsWith('system:serviceaccount:open-cluster-management:') || request.userInfo.username.startsWith('system:serviceaccount:open-cluster-management-')))) || (request.userInfo.username.startsWith('system:') && !((request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || (request.userInfo.username.startsWith('system:serviceaccount:') || request.userInfo.username.startsWith('system:customer-break-glass:')))))) || request.userInfo.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops')))))) || (request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'])))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && 'guardbee:webhook-probe' in request.userInfo.groups)
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - operator.openshift.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            resources:
            - ingresscontrollers
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'ingresscontroller-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''ingresscontroller-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'ingresscontroller-validation refuses this request: routers may not run on control-plane nodes. Remove it from spec.nodePlacement, and use worker or infra nodes.'
          messageExpression: 'variables.check0Refuses ? ''ingresscontroller-validation refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + (size(variables.check0Offenders) > 3 ? '' and '' + string(size(variables.check0Offenders) - 3) + '' more'' : '''') + '': routers may not run on control-plane nodes. Remove it from spec.nodePlacement, and use worker or infra nodes.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: "true"
          name: inScope
        - expression: variables.user in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller1
        - expression: (((variables.user in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || variables.user.startsWith('kube:') || (variables.user.startsWith('system:serviceaccount:') && (variables.user.startsWith('system:serviceaccount:hive:') || variables.user.startsWith('system:serviceaccount:hypershift:') || variables.user.startsWith('system:serviceaccount:ocm:') || variables.user.startsWith('system:serviceaccount:multicluster-engine:') || variables.user.startsWith('system:serviceaccount:multicluster-hub:') || variables.user.startsWith('system:serviceaccount:open-cluster-management:') || variables.user.startsWith('system:serviceaccount:open-cluster-management-')))) || (variables.user.startsWith('system:') && !((variables.user in ['system:anonymous', 'system:unauthenticated'] || (variables.user.startsWith('system:serviceaccount:') || variables.user.startsWith('system:customer-break-glass:')))))) || variables.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops'))))))
          name: caller2
        - expression: (variables.caller2 || (request.operation == 'DELETE' && variables.caller1))
          name: exempt
        - expression: '!(variables.exempt)'
          name: applies
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller3
        - expression: variables.caller3
          name: anonymous
        - expression: |-
            (object.?spec.?nodePlacement.?tolerations.orValue(dyn(null)) == null ? [] : object.spec.nodePlacement.tolerations).map(t,
            		t.?key.orValue('') != '' ? t.key.contains('node-role.kubernetes.io/master') || t.key.contains('node-role.kubernetes.io/control-plane') : t.?operator.orValue('') == 'Exists' && t.?effect.orValue('') in ['', 'NoSchedule'],
            		'a toleration of ' + (t.?key.orValue('') == '' ? 'every taint' : t.key) + (t.?effect.orValue('') == '' ? '' : ':' + t.effect))
          name: check0Found
        - expression: |-
            [oldObject].map(object,
            (object.?spec.?nodePlacement.?tolerations.orValue(dyn(null)) == null ? [] : object.spec.nodePlacement.tolerations).map(t,
            		t.?key.orValue('') != '' ? t.key.contains('node-role.kubernetes.io/master') || t.key.contains('node-role.kubernetes.io/control-plane') : t.?operator.orValue('') == 'Exists' && t.?effect.orValue('') in ['', 'NoSchedule'],
            		'a toleration of ' + (t.?key.orValue('') == '' ? 'every taint' : t.key) + (t.?effect.orValue('') == '' ? '' : ':' + t.effect))
            )[0]
          name: check0FoundStored
        - expression: 'request.operation != ''CREATE'' && oldObject != null ? dyn(size(variables.check0FoundStored) == 0 ? variables.check0Found : variables.check0Found.filter(o, !(o in dyn(variables.check0FoundStored)))) : variables.check0Found'
          name: check0Offenders
        - expression: (variables.applies && (request.operation in ['CREATE', 'UPDATE'] && size(variables.check0Found) > 0 && !((request.operation != 'CREATE' && oldObject != null && object.?spec.?nodePlacement.?tolerations == oldObject.?spec.?nodePlacement.?tolerations)) && size(variables.check0Offenders) > 0))
          name: check0Refuses
        - expression: 'string(variables.check0Offenders[0]) + (size(variables.check0Offenders) > 1 ? '', '' + string(variables.check0Offenders[1]) + (size(variables.check0Offenders) > 2 ? '', '' + string(variables.check0Offenders[2]) : '''') : '''')'
          name: check0RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"ingresscontroller-validation"},"name":"sre-ingresscontroller-validation"},"spec":{"policyName":"sre-ingresscontroller-validation","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: ingresscontroller-validation
        name: sre-ingresscontroller-validation
      spec:
        policyName: sre-ingresscontroller-validation
        validationActions:
        - Deny
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    annotations:
      guardbee.managed.openshift.io/rings: default
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-policies-manifestworks-validation
  spec:
    applyBehavior: CreateOrUpdate
    clusterDeploymentSelector:
      matchExpressions:
      - key: api.openshift.com/environment
        operator: NotIn
        values:
        - integration
      - key: hive.openshift.io/version-major-minor
        operator: Exists
      - key: hive.openshift.io/version-major-minor
        operator: NotIn
        values:
        - "4.0"
        - "4.1"
        - "4.2"
        - "4.3"
        - "4.4"
        - "4.5"
        - "4.6"
        - "4.7"
        - "4.8"
        - "4.9"
        - "4.10"
        - "4.11"
        - "4.12"
        - "4.13"
        - "4.14"
        - "4.15"
        - "4.16"
      matchLabels:
        api.openshift.com/managed: "true"
        ext-hypershift.openshift.io/cluster-type: service-cluster
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"manifestworks-validation"},"name":"sre-manifestworks-validation"},"spec":{"auditAnnotations":[],"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchConstraints":{"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[]},"validations":[],"variables":[{"expression":"","name":"user"},{"expression":"","name":"groups"},{"expression":"","name":"group"},{"expression":"","name":"resource"},{"expression":"","name":"ns"},{"expression":"","name":"name"},{"expression":"","name":"selected"},{"expression":"","name":"inScope"},{"expression":"","name":"caller1"},{"expression":"","name":"exempt"},{"expression":"","name":"applies"},{"expression":"","name":"caller2"},{"expression":"","name":"anonymous"},{"expression":"","name":"check0Refuses"},{"expression":"","name":"check0RefusesText"}]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: manifestworks-validation
        name: sre-manifestworks-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(request.userInfo.username in ['system:serviceaccount:ocm:ocm', 'system:serviceaccount:kube-system:generic-garbage-collector', 'system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:multicluster-engine:ocm-foundation-sa', 'system:serviceaccount:multicluster-engine:managedcluster-import-controller-v2', 'system:serviceaccount:multicluster-hub:grc-policy-addon-sa'])) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && 'guardbee:webhook-probe' in request.userInfo.groups)
          name: guardbee-must-judge
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector: {}
          objectSelector: {}
          resourceRules:
          - apiGroups:
            - work.open-cluster-management.io
            apiVersions:
            - '*'
            operations:
            - DELETE
            resources:
            - manifestworks
            scope: '*'
        validations:
        - expression: '!variables.anonymous'
          message: 'manifestworks-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''manifestworks-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!variables.check0Refuses'
          message: 'manifestworks-validation refuses this request: this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it.'
          messageExpression: 'variables.check0Refuses ? ''manifestworks-validation refuses '' + (size(variables.check0RefusesText) > 120 ? variables.check0RefusesText.substring(0, 120) + ''...'' : variables.check0RefusesText).replace(''\n'', '' '') + '': this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups
        - expression: request.resource.group
          name: group
        - expression: request.resource.resource
          name: resource
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name
        - expression: "true"
          name: selected
        - expression: "true"
          name: inScope
        - expression: variables.user in ['system:serviceaccount:ocm:ocm', 'system:serviceaccount:kube-system:generic-garbage-collector', 'system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:multicluster-engine:ocm-foundation-sa', 'system:serviceaccount:multicluster-engine:managedcluster-import-controller-v2', 'system:serviceaccount:multicluster-hub:grc-policy-addon-sa']
          name: caller1
        - expression: variables.caller1
          name: exempt
        - expression: '!(variables.exempt)'
          name: applies
        - expression: variables.user in ['system:anonymous', 'system:unauthenticated']
          name: caller2
        - expression: variables.caller2
          name: anonymous
        - expression: variables.applies
          name: check0Refuses
        - expression: '''to '' + request.operation.lowerAscii() + '' '' + variables.resource + ''/'' + variables.name'
          name: check0RefusesText
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"manifestworks-validation"},"name":"sre-manifestworks-validation"},"spec":{"policyName":"sre-manifestworks-validation","validationActions":["Deny"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: manifestworks-validation
        name: sre-manifestworks-validation
      spec:
        policyName: sre-manifestworks-validation
        validationActions:
        - Deny
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    annotations:
      guardbee.managed.openshift.io/rings: default
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-policies.own
  spec:
    applyBehavior: CreateOrUpdate
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: Exists
      - key: hive.openshift.io/version-major-minor
        operator: NotIn
        values:
        - "4.0"
        - "4.1"
        - "4.2"
        - "4.3"
        - "4.4"
        - "4.5"
        - "4.6"
        - "4.7"
        - "4.8"
        - "4.9"
        - "4.10"
        - "4.11"
        - "4.12"
        - "4.13"
        - "4.14"
        - "4.15"
        - "4.16"
      matchLabels:
        api.openshift.com/managed: "true"
    resourceApplyMode: Upsert
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    annotations:
      guardbee.managed.openshift.io/rings: default
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-webhooks
  spec:
    applyBehavior: CreateOrUpdate
    clusterDeploymentSelector:
      matchLabels:
        api.openshift.com/managed: "true"
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"clusterrolebindings-validation"},"name":"sre-clusterrolebindings-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/clusterrolebindings-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"clusterrolebindings-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":2}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: clusterrolebindings-validation
        name: sre-clusterrolebindings-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /clusterrolebindings-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(((((request.userInfo.username in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || request.userInfo.username.startsWith('kube:') || (request.userInfo.username.startsWith('system:serviceaccount:') && (request.userInfo.username.startsWith('system:serviceaccount:hive:') || request.userInfo.username.startsWith('system:serviceaccount:hypershift:') || request.userInfo.username.startsWith('system:serviceaccount:ocm:') || request.userInfo.username.startsWith('system:serviceaccount:multicluster-engine:') || request.userInfo.username.startsWith('system:serviceaccount:multicluster-hub:') || request.userInfo.username.startsWith('system:serviceaccount:open-cluster-management:') || request.userInfo.username.startsWith('system:serviceaccount:open-cluster-management-')))) || (request.userInfo.username.startsWith('system:') && !((request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || (request.userInfo.username.startsWith('system:serviceaccount:') || request.userInfo.username.startsWith('system:customer-break-glass:')))))) || request.userInfo.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops')))))) || (request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']))))
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: clusterrolebindings-validation.managed.openshift.io
        rules:
        - apiGroups:
          - rbac.authorization.k8s.io
          apiVersions:
          - '*'
          operations:
          - UPDATE
          - DELETE
          resources:
          - clusterrolebindings
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"clusterroles-validation"},"name":"sre-clusterroles-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/clusterroles-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"clusterroles-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":2}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: clusterroles-validation
        name: sre-clusterroles-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /clusterroles-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || ([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, (s in [''cluster-admin'', ''admin'', ''edit'', ''view'', ''system:admin'', ''system:node'', ''system:node-proxier'', ''system:kube-scheduler'', ''system:kube-controller-manager''] || s.startsWith(''backplane-''))) && !(((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || (g == ''system:serviceaccounts:openshift'' || ((g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-''))) && !(g == ''system:serviceaccounts:openshift-gitops'')))))) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])))))'
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: clusterroles-validation.managed.openshift.io
        rules:
        - apiGroups:
          - rbac.authorization.k8s.io
          apiVersions:
          - '*'
          operations:
          - DELETE
          resources:
          - clusterroles
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"customresourcedefinitions-validation"},"name":"sre-customresourcedefinitions-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/customresourcedefinitions-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"customresourcedefinitions-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":2}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: customresourcedefinitions-validation
        name: sre-customresourcedefinitions-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /customresourcedefinitions-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || ([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s in [''alertmanagerconfigs.monitoring.coreos.com'', ''alertmanagers.monitoring.coreos.com'', ''podmonitors.monitoring.coreos.com'', ''probes.monitoring.coreos.com'', ''prometheusagents.monitoring.coreos.com'', ''prometheuses.monitoring.coreos.com'', ''prometheusrules.monitoring.coreos.com'', ''scrapeconfigs.monitoring.coreos.com'', ''servicemonitors.monitoring.coreos.com'', ''thanosrulers.monitoring.coreos.com'']) && !(((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || (g == ''system:serviceaccounts:openshift'' || ((g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-''))) && !(g == ''system:serviceaccounts:openshift-gitops'')))))) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])))))'
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: customresourcedefinitions-validation.managed.openshift.io
        rules:
        - apiGroups:
          - apiextensions.k8s.io
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          - DELETE
          resources:
          - customresourcedefinitions
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"hiveownership-validation"},"name":"sre-hiveownership-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/hiveownership-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"hiveownership-validation.managed.openshift.io","objectSelector":{"matchLabels":{"hive.openshift.io/managed":"true"}},"rules":[],"sideEffects":"None","timeoutSeconds":2}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: hiveownership-validation
        name: sre-hiveownership-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /hiveownership-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !((((request.userInfo.username in ['backplane-cluster-admin', 'system:admin', 'system:serviceaccount:kube-system:generic-garbage-collector'] || request.userInfo.username.startsWith('kube:')) || request.userInfo.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep')) || (request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']))))
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: hiveownership-validation.managed.openshift.io
        objectSelector:
          matchLabels:
            hive.openshift.io/managed: "true"
        rules:
        - apiGroups:
          - quota.openshift.io
          apiVersions:
          - '*'
          operations:
          - UPDATE
          - DELETE
          resources:
          - clusterresourcequotas
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"imagecontentpolicies-validation"},"name":"sre-imagecontentpolicies-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/imagecontentpolicies-validation","port":443}},"failurePolicy":"Fail","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"imagecontentpolicies-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":2}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: imagecontentpolicies-validation
        name: sre-imagecontentpolicies-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /imagecontentpolicies-validation
            port: 443
        failurePolicy: Fail
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (((request.resource.group == ''config.openshift.io'' && (request.resource.resource == ''imagedigestmirrorsets'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''config.openshift.io'' && (request.resource.resource == ''imagetagmirrorsets'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''operator.openshift.io'' && (request.resource.resource == ''imagecontentsourcepolicies'' && (has(request.subResource) ? request.subResource : '''') == ''''))) && !(((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])))))'
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: imagecontentpolicies-validation.managed.openshift.io
        rules:
        - apiGroups:
          - config.openshift.io
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          resources:
          - imagedigestmirrorsets
          scope: '*'
        - apiGroups:
          - config.openshift.io
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          resources:
          - imagetagmirrorsets
          scope: '*'
        - apiGroups:
          - operator.openshift.io
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          resources:
          - imagecontentsourcepolicies
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"ingress-config-validation"},"name":"sre-ingress-config-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/ingressconfig-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"ingress-config-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":2}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: ingress-config-validation
        name: sre-ingress-config-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /ingressconfig-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(((request.userInfo.username in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || request.userInfo.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops')))))) || (request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']))))
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: ingress-config-validation.managed.openshift.io
        rules:
        - apiGroups:
          - config.openshift.io
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          - DELETE
          resources:
          - ingresses
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"namespace-validation"},"name":"sre-namespace-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/namespace-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"namespace-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":2}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: namespace-validation
        name: sre-namespace-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /namespace-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, (s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-diagnostics'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-''))) || (request.operation == ''CREATE'' && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s in [''com'', ''io'', ''in''])) || request.operation in [''CREATE'', ''UPDATE'']) && !((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'')) || request.userInfo.groups.exists(g, (g in [''system:serviceaccounts:openshift-backplane-srep'', ''cluster-admins''] || (g == ''system:serviceaccounts:openshift'' || ((g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-''))) && !(g == ''system:serviceaccounts:openshift-gitops'')))))) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']) || ([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s.startsWith(''redhat-'')) && request.userInfo.groups.exists(g, g == ''layered-sre-cluster-admins''))))))'
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: namespace-validation.managed.openshift.io
        rules:
        - apiGroups:
          - ""
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          - DELETE
          resources:
          - namespaces
          - namespaces/status
          - namespaces/finalize
          scope: '*'
        - apiGroups:
          - project.openshift.io
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          - DELETE
          resources:
          - projects
          - projectrequests
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"network-operator-validation"},"name":"sre-network-operator-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/network-operator-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"network-operator-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":2}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: network-operator-validation
        name: sre-network-operator-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /network-operator-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(((request.userInfo.username in ['backplane-cluster-admin', 'system:serviceaccount:openshift-network-operator:cluster-network-operator', 'system:serviceaccount:openshift-managed-upgrade-operator:managed-upgrade-operator'] || request.userInfo.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep')) || (request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']))))
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: network-operator-validation.managed.openshift.io
        rules:
        - apiGroups:
          - operator.openshift.io
          apiVersions:
          - '*'
          operations:
          - UPDATE
          resources:
          - networks
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"networkpolicies-validation"},"name":"sre-networkpolicies-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/networkpolicies-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"networkpolicies-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":2}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: networkpolicies-validation
        name: sre-networkpolicies-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /networkpolicies-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || ([(has(request.namespace) ? request.namespace : '''')].exists(s, (s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-diagnostics'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-''))) && ([(has(request.namespace) ? request.namespace : '''')].exists(s, !(s == ''openshift-ingress'')) || [(has(request.namespace) ? request.namespace : '''')].exists(s, s == ''openshift-ingress'')) && !(((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || (g == ''system:serviceaccounts:openshift'' || ((g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-''))) && !(g == ''system:serviceaccounts:openshift-gitops'')))))) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])))))'
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: networkpolicies-validation.managed.openshift.io
        rules:
        - apiGroups:
          - networking.k8s.io
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          - DELETE
          resources:
          - networkpolicies
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"node-validation-osd"},"name":"sre-node-validation-osd"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/node-validation-osd","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"node-validation-osd.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":2}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: node-validation-osd
        name: sre-node-validation-osd
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /node-validation-osd
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || ((request.operation == 'DELETE' || request.operation in ['CREATE', 'UPDATE']) && !(((((request.userInfo.username in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || request.userInfo.username.startsWith('kube:') || (request.userInfo.username.startsWith('system:serviceaccount:') && (request.userInfo.username.startsWith('system:serviceaccount:hive:') || request.userInfo.username.startsWith('system:serviceaccount:hypershift:') || request.userInfo.username.startsWith('system:serviceaccount:ocm:') || request.userInfo.username.startsWith('system:serviceaccount:multicluster-engine:') || request.userInfo.username.startsWith('system:serviceaccount:multicluster-hub:') || request.userInfo.username.startsWith('system:serviceaccount:open-cluster-management:') || request.userInfo.username.startsWith('system:serviceaccount:open-cluster-management-')))) || (request.userInfo.username.startsWith('system:') && !((request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || (request.userInfo.username.startsWith('system:serviceaccount:') || request.userInfo.username.startsWith('system:customer-break-glass:')))))) || request.userInfo.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops')))))) || (request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'])))))
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: node-validation-osd.managed.openshift.io
        rules:
        - apiGroups:
          - ""
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          - DELETE
          resources:
          - nodes
          - nodes/*
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"pod-validation"},"name":"sre-pod-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/pod-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"pod-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":1}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: pod-validation
        name: sre-pod-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /pod-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || ([(has(request.namespace) ? request.namespace : '''')].exists(s, (s in [''openshift-logging'', ''openshift-operators''] || !((s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-diagnostics'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-''))))) && !(((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])))))'
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: pod-validation.managed.openshift.io
        rules:
        - apiGroups:
          - ""
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          resources:
          - pods
          scope: '*'
        sideEffects: None
        timeoutSeconds: 1
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"prometheusrule-validation"},"name":"sre-prometheusrule-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/prometheusrule-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"prometheusrule-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":2}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: prometheusrule-validation
        name: sre-prometheusrule-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /prometheusrule-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || ([(has(request.namespace) ? request.namespace : '''')].exists(s, ((s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-diagnostics'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'')) && !(s in [''openshift-customer-monitoring'', ''openshift-user-workload-monitoring'']))) && !((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'')) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || (g == ''system:serviceaccounts:openshift'' || ((g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-''))) && !(g == ''system:serviceaccounts:openshift-gitops'')))))) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])))))'
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: prometheusrule-validation.managed.openshift.io
        rules:
        - apiGroups:
          - monitoring.coreos.com
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          - DELETE
          resources:
          - prometheusrules
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"regular-user-validation"},"name":"sre-regular-user-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/regularuser-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"regular-user-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":2}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: regular-user-validation
        name: sre-regular-user-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /regularuser-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (((((request.resource.group == '''' && (request.resource.resource == ''configmaps'' && (has(request.subResource) ? request.subResource : '''') == '''')) && ([(has(request.namespace) ? request.namespace : '''')].exists(s, s == ''openshift-config'') && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s == ''user-ca-bundle''))) && !((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || (g == ''system:serviceaccounts:openshift'' || ((g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-''))) && !(g == ''system:serviceaccounts:openshift-gitops'')))))))) || ((request.resource.group in [''machine.openshift.io'', ''cloudcredential.openshift.io'', ''managed.openshift.io'', ''addons.managed.openshift.io'', ''cloudingress.managed.openshift.io'', ''ocmagent.managed.openshift.io'', ''splunkforwarder.managed.openshift.io'', ''upgrade.managed.openshift.io''] || (request.resource.group == ''autoscaling.openshift.io'' && (request.resource.resource in [''clusterautoscalers'', ''machineautoscalers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''config.openshift.io'' && (request.resource.resource in [''schedulers'', ''apiservers'', ''proxies''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''operator.openshift.io'' && (request.resource.resource in [''kubeapiservers'', ''openshiftapiservers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''network.openshift.io'' && ((request.resource.resource == ''netnamespaces'' && (has(request.subResource) ? request.subResource : '''') == '''') || request.resource.resource == ''netnamespaces''))) && !(((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || (g == ''system:serviceaccounts:openshift'' || ((g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-''))) && !(g == ''system:serviceaccounts:openshift-gitops'')))))) || ((request.resource.group == ''cloudcredential.openshift.io'' && request.resource.resource == ''credentialsrequests'') && request.userInfo.username.startsWith(''system:serviceaccount:'')) || ((request.resource.group == ''managed.openshift.io'' && request.resource.resource == ''customdomains'') && request.userInfo.groups.exists(g, g in [''cluster-admins'', ''dedicated-admins''])) || (((request.resource.group == ''network.openshift.io'' && request.resource.resource == ''netnamespaces'') && request.operation in [''CREATE'', ''UPDATE''] && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, !((s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-diagnostics'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra'', ''com'', ''io'', ''in''] || s.startsWith(''kube-'') || s.startsWith(''redhat-''))))) && request.userInfo.groups.exists(g, g in [''cluster-admins'', ''dedicated-admins'']))))) || ((request.resource.group == ''config.openshift.io'' && ((request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == '''') || (request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == ''status''))) && !(((request.userInfo.username == ''system:serviceaccount:openshift-managed-upgrade-operator:managed-upgrade-operator'' || request.userInfo.username.startsWith(''kube:'') || request.userInfo.username.startsWith(''system:serviceaccount:openshift-cluster-version:'')) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))))) || ((request.resource.group == ''machineconfiguration.openshift.io'' && (request.resource.resource in [''machineconfigs'', ''machineconfigpools''] && (has(request.subResource) ? request.subResource : '''') == '''')) && !(((request.userInfo.username in [''system:admin'', ''system:serviceaccount:openshift-cluster-node-tuning-operator:cluster-node-tuning-operator'', ''system:serviceaccount:openshift-sandboxed-containers-operator:default''] || request.userInfo.username.startsWith(''system:serviceaccount:openshift-machine-config-operator:'')) || request.userInfo.groups.exists(g, g == ''cluster-admins''))))) && !(((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])))))'
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: regular-user-validation.managed.openshift.io
        rules:
        - apiGroups:
          - ""
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          - DELETE
          - CONNECT
          resources:
          - configmaps
          scope: '*'
        - apiGroups:
          - machine.openshift.io
          - cloudcredential.openshift.io
          - managed.openshift.io
          - addons.managed.openshift.io
          - cloudingress.managed.openshift.io
          - ocmagent.managed.openshift.io
          - splunkforwarder.managed.openshift.io
          - upgrade.managed.openshift.io
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          - DELETE
          - CONNECT
          resources:
          - '*/*'
          scope: '*'
        - apiGroups:
          - autoscaling.openshift.io
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          - DELETE
          - CONNECT
          resources:
          - clusterautoscalers
          - machineautoscalers
          scope: '*'
        - apiGroups:
          - config.openshift.io
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          - DELETE
          - CONNECT
          resources:
          - schedulers
          - apiservers
          - proxies
          scope: '*'
        - apiGroups:
          - operator.openshift.io
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          - DELETE
          - CONNECT
          resources:
          - kubeapiservers
          - openshiftapiservers
          scope: '*'
        - apiGroups:
          - network.openshift.io
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          - DELETE
          - CONNECT
          resources:
          - netnamespaces
          - netnamespaces/*
          scope: '*'
        - apiGroups:
          - config.openshift.io
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          - DELETE
          - CONNECT
          resources:
          - clusterversions
          - clusterversions/status
          scope: '*'
        - apiGroups:
          - machineconfiguration.openshift.io
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          - DELETE
          - CONNECT
          resources:
          - machineconfigs
          - machineconfigpools
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"scc-validation"},"name":"sre-scc-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/scc-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"scc-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":2}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: scc-validation
        name: sre-scc-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /scc-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || ([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s in [''anyuid'', ''hostaccess'', ''hostmount-anyuid'', ''hostnetwork'', ''hostnetwork-v2'', ''node-exporter'', ''nonroot'', ''nonroot-v2'', ''privileged'', ''restricted'', ''restricted-v2'']) && !((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:serviceaccount:openshift-kube-apiserver-operator:kube-apiserver-operator'', ''system:serviceaccount:openshift-monitoring:cluster-monitoring-operator''] || request.userInfo.username.startsWith(''system:serviceaccount:openshift-cluster-version:'')) || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])))))'
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: scc-validation.managed.openshift.io
        rules:
        - apiGroups:
          - security.openshift.io
          apiVersions:
          - '*'
          operations:
          - UPDATE
          - DELETE
          resources:
          - securitycontextconstraints
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"sdn-migration-validation"},"name":"sre-sdn-migration-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/sdnmigration-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"sdn-migration-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":2}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: sdn-migration-validation
        name: sre-sdn-migration-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /sdnmigration-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(((request.userInfo.username in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || request.userInfo.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops')))))) || (request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']))))
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: sdn-migration-validation.managed.openshift.io
        rules:
        - apiGroups:
          - config.openshift.io
          apiVersions:
          - '*'
          operations:
          - UPDATE
          resources:
          - networks
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"serviceaccount-validation"},"name":"sre-serviceaccount-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/serviceaccount-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"serviceaccount-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":2}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: serviceaccount-validation
        name: sre-serviceaccount-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /serviceaccount-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (([(has(request.namespace) ? request.namespace : '''')].exists(s, ((s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-diagnostics'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'')) && !(s in [''default'', ''openshift-logging'', ''openshift-operators'', ''openshift-user-workload-monitoring'']))) && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, !(s in [''builder'', ''default'', ''deployer'']))) && !(((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || (g == ''system:serviceaccounts:openshift'' || ((g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-''))) && !(g == ''system:serviceaccounts:openshift-gitops'')))))) || (request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])))))'
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: serviceaccount-validation.managed.openshift.io
        rules:
        - apiGroups:
          - ""
          apiVersions:
          - '*'
          operations:
          - DELETE
          resources:
          - serviceaccounts
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"techpreviewnoupgrade-validation"},"name":"sre-techpreviewnoupgrade-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/techpreviewnoupgrade-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"techpreviewnoupgrade-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":1}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: techpreviewnoupgrade-validation
        name: sre-techpreviewnoupgrade-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /techpreviewnoupgrade-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(((request.userInfo.username == 'backplane-cluster-admin' || request.userInfo.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep')) || (request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']))))
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: techpreviewnoupgrade-validation.managed.openshift.io
        rules:
        - apiGroups:
          - config.openshift.io
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          resources:
          - featuregates
          scope: '*'
        sideEffects: None
        timeoutSeconds: 1
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    annotations:
      guardbee.managed.openshift.io/rings: default
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-webhooks-clusterlogging-validation
  spec:
    applyBehavior: CreateOrUpdate
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: In
        values:
        - "4.4"
        - "4.5"
        - "4.6"
      matchLabels:
        api.openshift.com/managed: "true"
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"clusterlogging-validation"},"name":"sre-clusterlogging-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/clusterlogging-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"clusterlogging-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":1}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: clusterlogging-validation
        name: sre-clusterlogging-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /clusterlogging-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(((request.userInfo.username == 'backplane-cluster-admin' || request.userInfo.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep')) || (request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']))))
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: clusterlogging-validation.managed.openshift.io
        rules:
        - apiGroups:
          - logging.openshift.io
          apiVersions:
          - v1
          operations:
          - CREATE
          - UPDATE
          resources:
          - clusterloggings
          scope: '*'
        sideEffects: None
        timeoutSeconds: 1
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    annotations:
      guardbee.managed.openshift.io/rings: default
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-webhooks-hcpnamespace-validation
  spec:
    applyBehavior: CreateOrUpdate
    clusterDeploymentSelector:
      matchExpressions:
      - key: ext-hypershift.openshift.io/cluster-type
        operator: In
        values:
        - management-cluster
        - service-cluster
      matchLabels:
        api.openshift.com/managed: "true"
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"hcpnamespace-validation"},"name":"sre-hcpnamespace-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/hcpnamespace-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"hcpnamespace-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":2}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: hcpnamespace-validation
        name: sre-hcpnamespace-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /hcpnamespace-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || ([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, (s.startsWith(''ocm-staging-'') || s.startsWith(''ocm-production-'') || s.startsWith(''ocm-integration-'') || s.startsWith(''klusterlet-'') || s.startsWith(''hs-mc-''))) && !(request.userInfo.username in [''system:admin'', ''system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa'', ''system:serviceaccount:open-cluster-management-agent:klusterlet'', ''system:serviceaccount:hypershift:operator'', ''system:serviceaccount:ocm:ocm'', ''system:serviceaccount:kube-system:namespace-controller''])))'
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: hcpnamespace-validation.managed.openshift.io
        rules:
        - apiGroups:
          - ""
          apiVersions:
          - '*'
          operations:
          - DELETE
          resources:
          - namespaces
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    annotations:
      guardbee.managed.openshift.io/rings: default
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-webhooks-hostedcluster-validation
  spec:
    applyBehavior: CreateOrUpdate
    clusterDeploymentSelector:
      matchLabels:
        api.openshift.com/managed: "true"
        ext-hypershift.openshift.io/cluster-type: management-cluster
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"hostedcluster-validation"},"name":"sre-hostedcluster-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/hostedcluster-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"hostedcluster-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":2}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: hostedcluster-validation
        name: sre-hostedcluster-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /hostedcluster-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(request.userInfo.username == 'system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa'))
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: hostedcluster-validation.managed.openshift.io
        rules:
        - apiGroups:
          - hypershift.openshift.io
          apiVersions:
          - '*'
          operations:
          - DELETE
          resources:
          - hostedclusters
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    annotations:
      guardbee.managed.openshift.io/rings: default
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-webhooks-hostedcontrolplane-validation
  spec:
    applyBehavior: CreateOrUpdate
    clusterDeploymentSelector:
      matchLabels:
        api.openshift.com/managed: "true"
        ext-hypershift.openshift.io/cluster-type: management-cluster
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"hostedcontrolplane-validation"},"name":"sre-hostedcontrolplane-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/hostedcontrolplane-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"hostedcontrolplane-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":2}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: hostedcontrolplane-validation
        name: sre-hostedcontrolplane-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /hostedcontrolplane-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !((request.userInfo.username in ['system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa', 'system:serviceaccount:kube-system:generic-garbage-collector', 'system:serviceaccount:hypershift:operator'] || ((request.userInfo.username.startsWith('system:serviceaccount:') && request.userInfo.username.endsWith(':cluster-api') && size(request.userInfo.username) >= 34) || (request.userInfo.username.startsWith('system:serviceaccount:') && request.userInfo.username.endsWith(':control-plane-pki-operator') && size(request.userInfo.username) >= 49)))))
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: hostedcontrolplane-validation.managed.openshift.io
        rules:
        - apiGroups:
          - hypershift.openshift.io
          apiVersions:
          - '*'
          operations:
          - DELETE
          resources:
          - hostedcontrolplanes
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    annotations:
      guardbee.managed.openshift.io/rings: default
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-webhooks-ingresscontroller-validation
  spec:
    applyBehavior: CreateOrUpdate
    clusterDeploymentSelector:
      matchLabels:
        api.openshift.com/managed: "true"
        ext-managed.openshift.io/legacy-ingress-support: "false"
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"ingresscontroller-validation"},"name":"sre-ingresscontroller-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/ingresscontroller-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"ingresscontroller-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":1}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: ingresscontroller-validation
        name: sre-ingresscontroller-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /ingresscontroller-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(((((request.userInfo.username in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || request.userInfo.username.startsWith('kube:') || (request.userInfo.username.startsWith('system:serviceaccount:') && (request.userInfo.username.startsWith('system:serviceaccount:hive:') || request.userInfo.username.startsWith('system:serviceaccount:hypershift:') || request.userInfo.username.startsWith('system:serviceaccount:ocm:') || request.userInfo.username.startsWith('system:serviceaccount:multicluster-engine:') || request.userInfo.username.startsWith('system:serviceaccount:multicluster-hub:') || request.userInfo.username.startsWith('system:serviceaccount:open-cluster-management:') || request.userInfo.username.startsWith('system:serviceaccount:open-cluster-management-')))) || (request.userInfo.username.startsWith('system:') && !((request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || (request.userInfo.username.startsWith('system:serviceaccount:') || request.userInfo.username.startsWith('system:customer-break-glass:')))))) || request.userInfo.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || (g == 'system:serviceaccounts:openshift' || ((g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-'))) && !(g == 'system:serviceaccounts:openshift-gitops')))))) || (request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']))))
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: ingresscontroller-validation.managed.openshift.io
        rules:
        - apiGroups:
          - operator.openshift.io
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          resources:
          - ingresscontrollers
          scope: '*'
        sideEffects: None
        timeoutSeconds: 1
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    annotations:
      guardbee.managed.openshift.io/rings: default
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-webhooks-manifestworks-validation
  spec:
    applyBehavior: CreateOrUpdate
    clusterDeploymentSelector:
      matchExpressions:
      - key: api.openshift.com/environment
        operator: NotIn
        values:
        - integration
      matchLabels:
        api.openshift.com/managed: "true"
        ext-hypershift.openshift.io/cluster-type: service-cluster
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"manifestworks-validation"},"name":"sre-manifestworks-validation"},"webhooks":[{"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"validation-webhook","namespace":"openshift-validation-webhook","path":"/manifestworks-validation","port":443}},"failurePolicy":"Ignore","matchConditions":[{"expression":"","name":"guardbee-must-judge"}],"matchPolicy":"Equivalent","name":"manifestworks-validation.managed.openshift.io","rules":[],"sideEffects":"None","timeoutSeconds":2}]}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: manifestworks-validation
        name: sre-manifestworks-validation
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /manifestworks-validation
            port: 443
        failurePolicy: Ignore
        matchConditions:
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(request.userInfo.username in ['system:serviceaccount:ocm:ocm', 'system:serviceaccount:kube-system:generic-garbage-collector', 'system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:multicluster-engine:ocm-foundation-sa', 'system:serviceaccount:multicluster-engine:managedcluster-import-controller-v2', 'system:serviceaccount:multicluster-hub:grc-policy-addon-sa']))
          name: guardbee-must-judge
        matchPolicy: Equivalent
        name: manifestworks-validation.managed.openshift.io
        rules:
        - apiGroups:
          - work.open-cluster-management.io
          apiVersions:
          - '*'
          operations:
          - DELETE
          resources:
          - manifestworks
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    annotations:
      guardbee.managed.openshift.io/rings: default
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-webhooks.own
  spec:
    applyBehavior: CreateOrUpdate
    clusterDeploymentSelector:
      matchLabels:
        api.openshift.com/managed: "true"
    resourceApplyMode: Upsert
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/role: prune
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-prune-core
  spec:
    applyBehavior: CreateOnly
    clusterDeploymentSelector:
      matchLabels:
        api.openshift.com/managed: "true"
    resourceApplyMode: Sync
    resources:
    - apiVersion: v1
      kind: Namespace
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"v1","kind":"Namespace","metadata":{"annotations":{"openshift.io/node-selector":""},"labels":{"guardbee.managed.openshift.io/inert":"true","openshift.io/cluster-monitoring":"true"},"name":"openshift-validation-webhook"}}'
          openshift.io/node-selector: ""
        labels:
          guardbee.managed.openshift.io/inert: "true"
          openshift.io/cluster-monitoring: "true"
        name: openshift-validation-webhook
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"v1","kind":"ServiceAccount","metadata":{"labels":{"guardbee.managed.openshift.io/inert":"true"},"name":"validation-webhook","namespace":"openshift-validation-webhook"}}'
        labels:
          guardbee.managed.openshift.io/inert: "true"
        name: validation-webhook
        namespace: openshift-validation-webhook
    - apiVersion: v1
      kind: ConfigMap
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"labels":{"guardbee.managed.openshift.io/inert":"true"},"name":"validation-webhook-config","namespace":"openshift-validation-webhook"}}'
        labels:
          guardbee.managed.openshift.io/inert: "true"
        name: validation-webhook-config
        namespace: openshift-validation-webhook
    - apiVersion: v1
      kind: Service
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"v1","kind":"Service","metadata":{"annotations":{"service.beta.openshift.io/serving-cert-secret-name":"webhook-cert"},"labels":{"app":"validation-webhook","guardbee.managed.openshift.io/inert":"true"},"name":"validation-webhook","namespace":"openshift-validation-webhook"},"spec":{"ports":[{"name":"https","port":443,"protocol":"TCP","targetPort":5000},{"name":"metrics","port":8080,"protocol":"TCP","targetPort":8080}],"selector":{"app":"validation-webhook"},"type":"ClusterIP"}}'
          service.beta.openshift.io/serving-cert-secret-name: webhook-cert
        labels:
          app: validation-webhook
          guardbee.managed.openshift.io/inert: "true"
        name: validation-webhook
        namespace: openshift-validation-webhook
      spec:
        ports:
        - name: https
          port: 443
          protocol: TCP
          targetPort: 5000
        - name: metrics
          port: 8080
          protocol: TCP
          targetPort: 8080
        selector:
          app: validation-webhook
        type: ClusterIP
    - apiVersion: apps/v1
      kind: DaemonSet
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"apps/v1","kind":"DaemonSet","metadata":{"labels":{"app":"validation-webhook","guardbee.managed.openshift.io/inert":"true"},"name":"validation-webhook","namespace":"openshift-validation-webhook"},"spec":{"selector":{"matchLabels":{"app":"validation-webhook"}},"template":{"metadata":{"labels":{"app":"validation-webhook"}},"spec":{"containers":[{"image":"none","name":"webhooks","resources":{}}],"nodeSelector":{"guardbee.managed.openshift.io/inert":"true"}}},"updateStrategy":{"rollingUpdate":{"maxSurge":1,"maxUnavailable":0},"type":"RollingUpdate"}}}'
        labels:
          app: validation-webhook
          guardbee.managed.openshift.io/inert: "true"
        name: validation-webhook
        namespace: openshift-validation-webhook
      spec:
        selector:
          matchLabels:
            app: validation-webhook
        template:
          metadata:
            labels:
              app: validation-webhook
          spec:
            containers:
            - image: none
              name: webhooks
              resources: {}
            nodeSelector:
              guardbee.managed.openshift.io/inert: "true"
        updateStrategy:
          rollingUpdate:
            maxSurge: 1
            maxUnavailable: 0
          type: RollingUpdate
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"clusterrolebindings-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-clusterrolebindings-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: clusterrolebindings-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-clusterrolebindings-validation
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"clusterroles-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-clusterroles-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: clusterroles-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-clusterroles-validation
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"customresourcedefinitions-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-customresourcedefinitions-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: customresourcedefinitions-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-customresourcedefinitions-validation
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"hiveownership-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-hiveownership-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: hiveownership-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-hiveownership-validation
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"imagecontentpolicies-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-imagecontentpolicies-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: imagecontentpolicies-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-imagecontentpolicies-validation
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"ingress-config-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-ingress-config-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: ingress-config-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-ingress-config-validation
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"namespace-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-namespace-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: namespace-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-namespace-validation
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"network-operator-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-network-operator-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: network-operator-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-network-operator-validation
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"networkpolicies-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-networkpolicies-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: networkpolicies-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-networkpolicies-validation
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"node-validation-osd","guardbee.managed.openshift.io/inert":"true"},"name":"sre-node-validation-osd"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: node-validation-osd
          guardbee.managed.openshift.io/inert: "true"
        name: sre-node-validation-osd
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"pod-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-pod-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: pod-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-pod-validation
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"prometheusrule-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-prometheusrule-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: prometheusrule-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-prometheusrule-validation
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"regular-user-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-regular-user-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: regular-user-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-regular-user-validation
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"scc-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-scc-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: scc-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-scc-validation
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"sdn-migration-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-sdn-migration-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: sdn-migration-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-sdn-migration-validation
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"serviceaccount-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-serviceaccount-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: serviceaccount-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-serviceaccount-validation
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"techpreviewnoupgrade-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-techpreviewnoupgrade-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: techpreviewnoupgrade-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-techpreviewnoupgrade-validation
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/role: prune
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-prune-monitoring
  spec:
    applyBehavior: CreateOnly
    clusterDeploymentSelector:
      matchLabels:
        api.openshift.com/managed: "true"
    resourceApplyMode: Sync
    resources:
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"rbac.authorization.k8s.io/v1","kind":"Role","metadata":{"labels":{"guardbee.managed.openshift.io/inert":"true"},"name":"prometheus-k8s","namespace":"openshift-validation-webhook"},"rules":[]}'
        labels:
          guardbee.managed.openshift.io/inert: "true"
        name: prometheus-k8s
        namespace: openshift-validation-webhook
      rules:
      - apiGroups:
        - ""
        resources:
        - services
        - endpoints
        - pods
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - discovery.k8s.io
        resources:
        - endpointslices
        verbs:
        - get
        - list
        - watch
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"rbac.authorization.k8s.io/v1","kind":"RoleBinding","metadata":{"labels":{"guardbee.managed.openshift.io/inert":"true"},"name":"prometheus-k8s","namespace":"openshift-validation-webhook"},"roleRef":{"apiGroup":"rbac.authorization.k8s.io","kind":"Role","name":"prometheus-k8s"},"subjects":[{"kind":"ServiceAccount","name":"prometheus-k8s","namespace":"openshift-monitoring"}]}'
        labels:
          guardbee.managed.openshift.io/inert: "true"
        name: prometheus-k8s
        namespace: openshift-validation-webhook
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: prometheus-k8s
      subjects:
      - kind: ServiceAccount
        name: prometheus-k8s
        namespace: openshift-monitoring
    - apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"monitoring.coreos.com/v1","kind":"ServiceMonitor","metadata":{"labels":{"guardbee.managed.openshift.io/inert":"true"},"name":"validating-webhook-metrics","namespace":"openshift-validation-webhook"},"spec":{"endpoints":[{"interval":"30s","port":"metrics"}],"selector":{"matchLabels":{"app":"validation-webhook"}}}}'
        labels:
          guardbee.managed.openshift.io/inert: "true"
        name: validating-webhook-metrics
        namespace: openshift-validation-webhook
      spec:
        endpoints:
        - interval: 30s
          port: metrics
        selector:
          matchLabels:
            app: validation-webhook
    - apiVersion: monitoring.coreos.com/v1
      kind: PrometheusRule
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"monitoring.coreos.com/v1","kind":"PrometheusRule","metadata":{"labels":{"guardbee.managed.openshift.io/inert":"true"},"name":"validation-webhook","namespace":"openshift-validation-webhook"},"spec":{"groups":[]}}'
        labels:
          guardbee.managed.openshift.io/inert: "true"
        name: validation-webhook
        namespace: openshift-validation-webhook
      spec:
        groups: []
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/role: prune
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-prune-policies
  spec:
    applyBehavior: CreateOnly
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: Exists
      - key: hive.openshift.io/version-major-minor
        operator: NotIn
        values:
        - "4.0"
        - "4.1"
        - "4.2"
        - "4.3"
        - "4.4"
        - "4.5"
        - "4.6"
        - "4.7"
        - "4.8"
        - "4.9"
        - "4.10"
        - "4.11"
        - "4.12"
        - "4.13"
        - "4.14"
        - "4.15"
        - "4.16"
      matchLabels:
        api.openshift.com/managed: "true"
    resourceApplyMode: Sync
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"clusterrolebindings-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-clusterrolebindings-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: clusterrolebindings-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-clusterrolebindings-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"clusterrolebindings-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-clusterrolebindings-validation"},"spec":{"policyName":"sre-clusterrolebindings-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: clusterrolebindings-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-clusterrolebindings-validation
      spec:
        policyName: sre-clusterrolebindings-validation
        validationActions:
        - Audit
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"clusterroles-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-clusterroles-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: clusterroles-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-clusterroles-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"clusterroles-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-clusterroles-validation"},"spec":{"policyName":"sre-clusterroles-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: clusterroles-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-clusterroles-validation
      spec:
        policyName: sre-clusterroles-validation
        validationActions:
        - Audit
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"customresourcedefinitions-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-customresourcedefinitions-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: customresourcedefinitions-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-customresourcedefinitions-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"customresourcedefinitions-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-customresourcedefinitions-validation"},"spec":{"policyName":"sre-customresourcedefinitions-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: customresourcedefinitions-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-customresourcedefinitions-validation
      spec:
        policyName: sre-customresourcedefinitions-validation
        validationActions:
        - Audit
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"guardbee-protection","guardbee.managed.openshift.io/inert":"true"},"name":"sre-guardbee-protection"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: guardbee-protection
          guardbee.managed.openshift.io/inert: "true"
        name: sre-guardbee-protection
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"guardbee-protection","guardbee.managed.openshift.io/inert":"true"},"name":"sre-guardbee-protection"},"spec":{"policyName":"sre-guardbee-protection","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: guardbee-protection
          guardbee.managed.openshift.io/inert: "true"
        name: sre-guardbee-protection
      spec:
        policyName: sre-guardbee-protection
        validationActions:
        - Audit
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"hiveownership-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-hiveownership-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: hiveownership-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-hiveownership-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"hiveownership-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-hiveownership-validation"},"spec":{"policyName":"sre-hiveownership-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: hiveownership-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-hiveownership-validation
      spec:
        policyName: sre-hiveownership-validation
        validationActions:
        - Audit
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"imagecontentpolicies-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-imagecontentpolicies-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: imagecontentpolicies-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-imagecontentpolicies-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"imagecontentpolicies-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-imagecontentpolicies-validation"},"spec":{"policyName":"sre-imagecontentpolicies-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: imagecontentpolicies-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-imagecontentpolicies-validation
      spec:
        policyName: sre-imagecontentpolicies-validation
        validationActions:
        - Audit
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"ingress-config-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-ingress-config-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: ingress-config-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-ingress-config-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"ingress-config-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-ingress-config-validation"},"spec":{"policyName":"sre-ingress-config-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: ingress-config-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-ingress-config-validation
      spec:
        policyName: sre-ingress-config-validation
        validationActions:
        - Audit
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"namespace-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-namespace-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: namespace-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-namespace-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"namespace-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-namespace-validation"},"spec":{"policyName":"sre-namespace-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: namespace-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-namespace-validation
      spec:
        policyName: sre-namespace-validation
        validationActions:
        - Audit
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"network-operator-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-network-operator-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: network-operator-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-network-operator-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"network-operator-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-network-operator-validation"},"spec":{"policyName":"sre-network-operator-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: network-operator-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-network-operator-validation
      spec:
        policyName: sre-network-operator-validation
        validationActions:
        - Audit
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"networkpolicies-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-networkpolicies-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: networkpolicies-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-networkpolicies-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"networkpolicies-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-networkpolicies-validation"},"spec":{"policyName":"sre-networkpolicies-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: networkpolicies-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-networkpolicies-validation
      spec:
        policyName: sre-networkpolicies-validation
        validationActions:
        - Audit
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"node-validation-osd","guardbee.managed.openshift.io/inert":"true"},"name":"sre-node-validation-osd"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: node-validation-osd
          guardbee.managed.openshift.io/inert: "true"
        name: sre-node-validation-osd
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"node-validation-osd","guardbee.managed.openshift.io/inert":"true"},"name":"sre-node-validation-osd"},"spec":{"policyName":"sre-node-validation-osd","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: node-validation-osd
          guardbee.managed.openshift.io/inert: "true"
        name: sre-node-validation-osd
      spec:
        policyName: sre-node-validation-osd
        validationActions:
        - Audit
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"pod-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-pod-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: pod-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-pod-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"pod-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-pod-validation"},"spec":{"policyName":"sre-pod-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: pod-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-pod-validation
      spec:
        policyName: sre-pod-validation
        validationActions:
        - Audit
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"prometheusrule-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-prometheusrule-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: prometheusrule-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-prometheusrule-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"prometheusrule-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-prometheusrule-validation"},"spec":{"policyName":"sre-prometheusrule-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: prometheusrule-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-prometheusrule-validation
      spec:
        policyName: sre-prometheusrule-validation
        validationActions:
        - Audit
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"regular-user-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-regular-user-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: regular-user-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-regular-user-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"regular-user-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-regular-user-validation"},"spec":{"policyName":"sre-regular-user-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: regular-user-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-regular-user-validation
      spec:
        policyName: sre-regular-user-validation
        validationActions:
        - Audit
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"scc-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-scc-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: scc-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-scc-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"scc-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-scc-validation"},"spec":{"policyName":"sre-scc-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: scc-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-scc-validation
      spec:
        policyName: sre-scc-validation
        validationActions:
        - Audit
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"sdn-migration-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-sdn-migration-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: sdn-migration-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-sdn-migration-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"sdn-migration-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-sdn-migration-validation"},"spec":{"policyName":"sre-sdn-migration-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: sdn-migration-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-sdn-migration-validation
      spec:
        policyName: sre-sdn-migration-validation
        validationActions:
        - Audit
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"serviceaccount-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-serviceaccount-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: serviceaccount-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-serviceaccount-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"serviceaccount-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-serviceaccount-validation"},"spec":{"policyName":"sre-serviceaccount-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: serviceaccount-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-serviceaccount-validation
      spec:
        policyName: sre-serviceaccount-validation
        validationActions:
        - Audit
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"techpreviewnoupgrade-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-techpreviewnoupgrade-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: techpreviewnoupgrade-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-techpreviewnoupgrade-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"techpreviewnoupgrade-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-techpreviewnoupgrade-validation"},"spec":{"policyName":"sre-techpreviewnoupgrade-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: techpreviewnoupgrade-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-techpreviewnoupgrade-validation
      spec:
        policyName: sre-techpreviewnoupgrade-validation
        validationActions:
        - Audit
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/role: prune
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-prune-policies-hcpnamespace-validation
  spec:
    applyBehavior: CreateOnly
    clusterDeploymentSelector:
      matchExpressions:
      - key: ext-hypershift.openshift.io/cluster-type
        operator: In
        values:
        - management-cluster
        - service-cluster
      - key: hive.openshift.io/version-major-minor
        operator: Exists
      - key: hive.openshift.io/version-major-minor
        operator: NotIn
        values:
        - "4.0"
        - "4.1"
        - "4.2"
        - "4.3"
        - "4.4"
        - "4.5"
        - "4.6"
        - "4.7"
        - "4.8"
        - "4.9"
        - "4.10"
        - "4.11"
        - "4.12"
        - "4.13"
        - "4.14"
        - "4.15"
        - "4.16"
      matchLabels:
        api.openshift.com/managed: "true"
    resourceApplyMode: Sync
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"hcpnamespace-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-hcpnamespace-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: hcpnamespace-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-hcpnamespace-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"hcpnamespace-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-hcpnamespace-validation"},"spec":{"policyName":"sre-hcpnamespace-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: hcpnamespace-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-hcpnamespace-validation
      spec:
        policyName: sre-hcpnamespace-validation
        validationActions:
        - Audit
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/role: prune
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-prune-policies-hostedcluster-validation
  spec:
    applyBehavior: CreateOnly
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: Exists
      - key: hive.openshift.io/version-major-minor
        operator: NotIn
        values:
        - "4.0"
        - "4.1"
        - "4.2"
        - "4.3"
        - "4.4"
        - "4.5"
        - "4.6"
        - "4.7"
        - "4.8"
        - "4.9"
        - "4.10"
        - "4.11"
        - "4.12"
        - "4.13"
        - "4.14"
        - "4.15"
        - "4.16"
      matchLabels:
        api.openshift.com/managed: "true"
        ext-hypershift.openshift.io/cluster-type: management-cluster
    resourceApplyMode: Sync
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"hostedcluster-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-hostedcluster-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: hostedcluster-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-hostedcluster-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"hostedcluster-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-hostedcluster-validation"},"spec":{"policyName":"sre-hostedcluster-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: hostedcluster-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-hostedcluster-validation
      spec:
        policyName: sre-hostedcluster-validation
        validationActions:
        - Audit
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/role: prune
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-prune-policies-hostedcontrolplane-validation
  spec:
    applyBehavior: CreateOnly
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: Exists
      - key: hive.openshift.io/version-major-minor
        operator: NotIn
        values:
        - "4.0"
        - "4.1"
        - "4.2"
        - "4.3"
        - "4.4"
        - "4.5"
        - "4.6"
        - "4.7"
        - "4.8"
        - "4.9"
        - "4.10"
        - "4.11"
        - "4.12"
        - "4.13"
        - "4.14"
        - "4.15"
        - "4.16"
      matchLabels:
        api.openshift.com/managed: "true"
        ext-hypershift.openshift.io/cluster-type: management-cluster
    resourceApplyMode: Sync
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"hostedcontrolplane-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-hostedcontrolplane-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: hostedcontrolplane-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-hostedcontrolplane-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"hostedcontrolplane-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-hostedcontrolplane-validation"},"spec":{"policyName":"sre-hostedcontrolplane-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: hostedcontrolplane-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-hostedcontrolplane-validation
      spec:
        policyName: sre-hostedcontrolplane-validation
        validationActions:
        - Audit
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/role: prune
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-prune-policies-ingresscontroller-validation
  spec:
    applyBehavior: CreateOnly
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: Exists
      - key: hive.openshift.io/version-major-minor
        operator: NotIn
        values:
        - "4.0"
        - "4.1"
        - "4.2"
        - "4.3"
        - "4.4"
        - "4.5"
        - "4.6"
        - "4.7"
        - "4.8"
        - "4.9"
        - "4.10"
        - "4.11"
        - "4.12"
        - "4.13"
        - "4.14"
        - "4.15"
        - "4.16"
      matchLabels:
        api.openshift.com/managed: "true"
        ext-managed.openshift.io/legacy-ingress-support: "false"
    resourceApplyMode: Sync
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"ingresscontroller-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-ingresscontroller-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: ingresscontroller-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-ingresscontroller-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"ingresscontroller-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-ingresscontroller-validation"},"spec":{"policyName":"sre-ingresscontroller-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: ingresscontroller-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-ingresscontroller-validation
      spec:
        policyName: sre-ingresscontroller-validation
        validationActions:
        - Audit
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/role: prune
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-prune-policies-manifestworks-validation
  spec:
    applyBehavior: CreateOnly
    clusterDeploymentSelector:
      matchExpressions:
      - key: api.openshift.com/environment
        operator: NotIn
        values:
        - integration
      - key: hive.openshift.io/version-major-minor
        operator: Exists
      - key: hive.openshift.io/version-major-minor
        operator: NotIn
        values:
        - "4.0"
        - "4.1"
        - "4.2"
        - "4.3"
        - "4.4"
        - "4.5"
        - "4.6"
        - "4.7"
        - "4.8"
        - "4.9"
        - "4.10"
        - "4.11"
        - "4.12"
        - "4.13"
        - "4.14"
        - "4.15"
        - "4.16"
      matchLabels:
        api.openshift.com/managed: "true"
        ext-hypershift.openshift.io/cluster-type: service-cluster
    resourceApplyMode: Sync
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"manifestworks-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-manifestworks-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[]},"validations":[]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: manifestworks-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-manifestworks-validation
      spec:
        failurePolicy: Fail
        matchConstraints:
          resourceRules:
          - apiGroups:
            - inert.guardbee.invalid
            apiVersions:
            - '*'
            operations:
            - CONNECT
            resources:
            - nothing
            scope: '*'
        validations:
        - expression: "true"
          reason: Forbidden
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"labels":{"guardbee.managed.openshift.io/guardrail":"manifestworks-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-manifestworks-validation"},"spec":{"policyName":"sre-manifestworks-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: manifestworks-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-manifestworks-validation
      spec:
        policyName: sre-manifestworks-validation
        validationActions:
        - Audit
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/role: prune
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-prune-webhooks-clusterlogging-validation
  spec:
    applyBehavior: CreateOnly
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: In
        values:
        - "4.4"
        - "4.5"
        - "4.6"
      matchLabels:
        api.openshift.com/managed: "true"
    resourceApplyMode: Sync
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"clusterlogging-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-clusterlogging-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: clusterlogging-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-clusterlogging-validation
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/role: prune
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-prune-webhooks-hcpnamespace-validation
  spec:
    applyBehavior: CreateOnly
    clusterDeploymentSelector:
      matchExpressions:
      - key: ext-hypershift.openshift.io/cluster-type
        operator: In
        values:
        - management-cluster
        - service-cluster
      matchLabels:
        api.openshift.com/managed: "true"
    resourceApplyMode: Sync
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"hcpnamespace-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-hcpnamespace-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: hcpnamespace-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-hcpnamespace-validation
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/role: prune
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-prune-webhooks-hostedcluster-validation
  spec:
    applyBehavior: CreateOnly
    clusterDeploymentSelector:
      matchLabels:
        api.openshift.com/managed: "true"
        ext-hypershift.openshift.io/cluster-type: management-cluster
    resourceApplyMode: Sync
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"hostedcluster-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-hostedcluster-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: hostedcluster-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-hostedcluster-validation
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/role: prune
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-prune-webhooks-hostedcontrolplane-validation
  spec:
    applyBehavior: CreateOnly
    clusterDeploymentSelector:
      matchLabels:
        api.openshift.com/managed: "true"
        ext-hypershift.openshift.io/cluster-type: management-cluster
    resourceApplyMode: Sync
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"hostedcontrolplane-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-hostedcontrolplane-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: hostedcontrolplane-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-hostedcontrolplane-validation
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/role: prune
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-prune-webhooks-ingresscontroller-validation
  spec:
    applyBehavior: CreateOnly
    clusterDeploymentSelector:
      matchLabels:
        api.openshift.com/managed: "true"
        ext-managed.openshift.io/legacy-ingress-support: "false"
    resourceApplyMode: Sync
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"ingresscontroller-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-ingresscontroller-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: ingresscontroller-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-ingresscontroller-validation
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/role: prune
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-prune-webhooks-manifestworks-validation
  spec:
    applyBehavior: CreateOnly
    clusterDeploymentSelector:
      matchExpressions:
      - key: api.openshift.com/environment
        operator: NotIn
        values:
        - integration
      matchLabels:
        api.openshift.com/managed: "true"
        ext-hypershift.openshift.io/cluster-type: service-cluster
    resourceApplyMode: Sync
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"manifestworks-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-manifestworks-validation"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: manifestworks-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-manifestworks-validation
parameters:
- name: IMAGE_TAG
  required: true
- name: REPO_NAME
  required: true
  value: guardbee
- name: REGISTRY_IMG
  required: true
- name: IMAGE_DIGEST
  required: true
