apiVersion: template.openshift.io/v1
kind: Template
metadata:
  name: selectorsyncset-template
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
    applyBehavior: CreateOnly
    clusterDeploymentSelector:
      matchLabels:
        api.openshift.com/managed: "true"
    patches:
    - apiVersion: v1
      kind: Namespace
      name: openshift-validation-webhook
      patch: |
        apiVersion: v1
        kind: Namespace
        metadata:
          annotations:
            kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"v1","kind":"Namespace","metadata":{"annotations":{"openshift.io/node-selector":""},"labels":{"openshift.io/cluster-monitoring":"true"},"name":"openshift-validation-webhook"}}'
            openshift.io/node-selector: ""
          labels:
            guardbee.managed.openshift.io/inert: null
            openshift.io/cluster-monitoring: "true"
          name: openshift-validation-webhook
      patchType: strategic
    - apiVersion: v1
      kind: ServiceAccount
      name: validation-webhook
      namespace: openshift-validation-webhook
      patch: |
        apiVersion: v1
        kind: ServiceAccount
        metadata:
          annotations:
            kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"v1","kind":"ServiceAccount","metadata":{"annotations":{},"name":"validation-webhook","namespace":"openshift-validation-webhook"}}'
          labels:
            guardbee.managed.openshift.io/inert: null
          name: validation-webhook
          namespace: openshift-validation-webhook
      patchType: strategic
    - apiVersion: v1
      kind: Service
      name: validation-webhook
      namespace: openshift-validation-webhook
      patch: |
        apiVersion: v1
        kind: Service
        metadata:
          annotations:
            kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"v1","kind":"Service","metadata":{"annotations":{"service.beta.openshift.io/serving-cert-secret-name":"webhook-cert"},"labels":{"app":"validation-webhook"},"name":"validation-webhook","namespace":"openshift-validation-webhook"},"spec":{"ports":[{"name":"https","port":443,"protocol":"TCP","targetPort":5000},{"name":"metrics","port":8080,"protocol":"TCP","targetPort":8080}],"selector":{"app":"validation-webhook"},"type":"ClusterIP"}}'
            service.beta.openshift.io/serving-cert-secret-name: webhook-cert
          labels:
            app: validation-webhook
            guardbee.managed.openshift.io/inert: null
          name: validation-webhook
          namespace: openshift-validation-webhook
        spec:
          $patch: replace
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
      patchType: strategic
    - apiVersion: apps/v1
      kind: DaemonSet
      name: validation-webhook
      namespace: openshift-validation-webhook
      patch: |
        apiVersion: apps/v1
        kind: DaemonSet
        metadata:
          annotations:
            kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"apps/v1","kind":"DaemonSet","metadata":{"annotations":{},"labels":{"app":"validation-webhook"},"name":"validation-webhook","namespace":"openshift-validation-webhook"},"spec":{"selector":{"matchLabels":{"app":"validation-webhook"}},"template":{"metadata":{"annotations":{"guardbee.managed.openshift.io/configuration":"","openshift.io/required-scc":"restricted-v2"},"labels":{"app":"validation-webhook"}},"spec":{"affinity":{"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchExpressions":[{"key":"node-role.kubernetes.io/control-plane","operator":"Exists"}]},{"matchExpressions":[{"key":"node-role.kubernetes.io/worker","operator":"DoesNotExist"},{"key":"node-role.kubernetes.io/infra","operator":"DoesNotExist"}]}]}}},"automountServiceAccountToken":true,"containers":[{"args":["serve","--listen=:5000","--metrics-listen=:8080","--tls-cert=/service-certs/tls.crt","--tls-key=/service-certs/tls.key","--config=/etc/guardbee/guardbee.yaml"],"command":["guardbee"],"env":[{"name":"GUARDBEE_MEMORY_LIMIT","valueFrom":{"resourceFieldRef":{"divisor":"1","resource":"limits.memory"}}}],"image":"${REGISTRY_IMG}@${IMAGE_DIGEST}","imagePullPolicy":"IfNotPresent","livenessProbe":{"httpGet":{"path":"/healthz","port":8080},"initialDelaySeconds":10,"periodSeconds":20,"timeoutSeconds":5},"name":"webhooks","ports":[{"containerPort":5000,"name":"https","protocol":"TCP"},{"containerPort":8080,"name":"metrics","protocol":"TCP"}],"readinessProbe":{"httpGet":{"path":"/readyz","port":8080},"periodSeconds":5,"timeoutSeconds":3},"resources":{"limits":{"memory":"256Mi"},"requests":{"cpu":"10m","memory":"64Mi"}},"securityContext":{"allowPrivilegeEscalation":false,"capabilities":{"drop":["ALL"]},"readOnlyRootFilesystem":true,"runAsNonRoot":true,"seccompProfile":{"type":"RuntimeDefault"}},"terminationMessagePolicy":"FallbackToLogsOnError","volumeMounts":[{"mountPath":"/service-certs","name":"service-certs","readOnly":true},{"mountPath":"/etc/guardbee","name":"config","readOnly":true}]}],"priorityClassName":"system-cluster-critical","securityContext":{"runAsNonRoot":true,"seccompProfile":{"type":"RuntimeDefault"}},"serviceAccountName":"validation-webhook","terminationGracePeriodSeconds":45,"tolerations":[{"key":"node-role.kubernetes.io/master","operator":"Exists"},{"key":"node-role.kubernetes.io/control-plane","operator":"Exists"}],"volumes":[{"name":"service-certs","secret":{"secretName":"webhook-cert"}},{"downwardAPI":{"items":[{"fieldRef":{"apiVersion":"v1","fieldPath":"metadata.annotations[''guardbee.managed.openshift.io/configuration'']"},"path":"guardbee.yaml"}]},"name":"config"}]}},"updateStrategy":{"rollingUpdate":{"maxSurge":1,"maxUnavailable":0},"type":"RollingUpdate"}}}'
          labels:
            app: validation-webhook
            guardbee.managed.openshift.io/inert: null
          name: validation-webhook
          namespace: openshift-validation-webhook
        spec:
          $patch: replace
          selector:
            matchLabels:
              app: validation-webhook
          template:
            metadata:
              annotations:
                guardbee.managed.openshift.io/configuration: |
                  apiVersion: guardbee.managed.openshift.io/v1
                  kind: Configuration
                  schemas: {}
                openshift.io/required-scc: restricted-v2
              labels:
                app: validation-webhook
            spec:
              affinity:
                nodeAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    nodeSelectorTerms:
                    - matchExpressions:
                      - key: node-role.kubernetes.io/control-plane
                        operator: Exists
                    - matchExpressions:
                      - key: node-role.kubernetes.io/worker
                        operator: DoesNotExist
                      - key: node-role.kubernetes.io/infra
                        operator: DoesNotExist
              automountServiceAccountToken: true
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
              - downwardAPI:
                  items:
                  - fieldRef:
                      apiVersion: v1
                      fieldPath: metadata.annotations['guardbee.managed.openshift.io/configuration']
                    path: guardbee.yaml
                name: config
          updateStrategy:
            rollingUpdate:
              maxSurge: 1
              maxUnavailable: 0
            type: RollingUpdate
      patchType: strategic
    resourceApplyMode: Upsert
    resources:
    - apiVersion: v1
      kind: Namespace
      metadata:
        annotations:
          openshift.io/node-selector: ""
        labels:
          openshift.io/cluster-monitoring: "true"
        name: openshift-validation-webhook
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        name: validation-webhook
        namespace: openshift-validation-webhook
    - apiVersion: v1
      kind: Service
      metadata:
        annotations:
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
              guardbee.managed.openshift.io/configuration: |
                apiVersion: guardbee.managed.openshift.io/v1
                kind: Configuration
                schemas: {}
              openshift.io/required-scc: restricted-v2
            labels:
              app: validation-webhook
          spec:
            affinity:
              nodeAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  nodeSelectorTerms:
                  - matchExpressions:
                    - key: node-role.kubernetes.io/control-plane
                      operator: Exists
                  - matchExpressions:
                    - key: node-role.kubernetes.io/worker
                      operator: DoesNotExist
                    - key: node-role.kubernetes.io/infra
                      operator: DoesNotExist
            automountServiceAccountToken: true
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
            - downwardAPI:
                items:
                - fieldRef:
                    apiVersion: v1
                    fieldPath: metadata.annotations['guardbee.managed.openshift.io/configuration']
                  path: guardbee.yaml
              name: config
        updateStrategy:
          rollingUpdate:
            maxSurge: 1
            maxUnavailable: 0
          type: RollingUpdate
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-guardrail-webhooks
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchLabels:
        api.openshift.com/managed: "true"
    patches: []
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrails: |
            clusterrolebindings-validation deny 2bbf95d2
            clusterroles-validation deny 7150e829
            customresourcedefinitions-validation deny 715d2c17
            hiveownership-validation deny dce1ca57
            imagecontentpolicies-validation deny 8cdc630f
            ingress-config-validation deny d3f16081
            namespace-validation deny 26ee5e88
            network-operator-validation deny 511a2d03
            networkpolicies-validation deny c4d3df8a
            node-validation-osd deny 52c2af64
            pod-validation warn 5bad991f
            prometheusrule-validation deny 96adbfaa
            regular-user-validation deny d9a3d7e2
            scc-validation deny ddef967f
            sdn-migration-validation deny bab52c7f
            serviceaccount-validation deny 445c43a6
            techpreviewnoupgrade-validation deny 269c5d2e
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: all.built-in
        name: sre-all.built-in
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
        - apiGroups:
          - rbac.authorization.k8s.io
          apiVersions:
          - '*'
          operations:
          - UPDATE
          resources:
          - clusterrolebindings
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /clusterroles-validation
            port: 443
        failurePolicy: Ignore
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
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /customresourcedefinitions-validation
            port: 443
        failurePolicy: Ignore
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
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /hiveownership-validation
            port: 443
        failurePolicy: Ignore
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
        - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !((request.userInfo.username == 'backplane-cluster-admin' || request.userInfo.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep')))))
          name: guardbee-must-judge
        - expression: '((has(request.userInfo.username) ? request.userInfo.username : '''') in [''system:anonymous'', ''system:unauthenticated''] || (!(((has(request.userInfo.username) ? request.userInfo.username : '''') == ''backplane-cluster-admin'' || (has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : []).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && (!has(object.spec) || object.spec == null ? [] : has(object.spec.imageDigestMirrors) && object.spec.imageDigestMirrors != null ? object.spec.imageDigestMirrors : has(object.spec.imageTagMirrors) && object.spec.imageTagMirrors != null ? object.spec.imageTagMirrors : has(object.spec.repositoryDigestMirrors) && object.spec.repositoryDigestMirrors != null ? object.spec.repositoryDigestMirrors : []).exists(m, has(m.source) && (m.source in [''quay.io'', ''registry.access.redhat.com'', ''registry.redhat.io'', ''*.io'', ''*.com'', ''*.redhat.com'', ''*.access.redhat.com'', ''*.redhat.io''] || [''quay.io/'', ''registry.access.redhat.com/''].exists(prefix, m.source.startsWith(prefix))))))'
          name: guardbee-finds-something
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
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /ingressconfig-validation
            port: 443
        failurePolicy: Ignore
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
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /namespace-validation
            port: 443
        failurePolicy: Ignore
        matchPolicy: Equivalent
        name: namespace-validation.managed.openshift.io
        rules:
        - apiGroups:
          - ""
          apiVersions:
          - '*'
          operations:
          - CREATE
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
          - DELETE
          resources:
          - projects
          - projectrequests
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
        - apiGroups:
          - ""
          apiVersions:
          - '*'
          operations:
          - CREATE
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
          resources:
          - projects
          - projectrequests
          scope: '*'
        - apiGroups:
          - ""
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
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
          resources:
          - projects
          - projectrequests
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /network-operator-validation
            port: 443
        failurePolicy: Ignore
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
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /networkpolicies-validation
            port: 443
        failurePolicy: Ignore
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
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /node-validation-osd
            port: 443
        failurePolicy: Ignore
        matchPolicy: Equivalent
        name: node-validation-osd.managed.openshift.io
        rules:
        - apiGroups:
          - ""
          apiVersions:
          - '*'
          operations:
          - DELETE
          resources:
          - nodes
          - nodes/*
          scope: '*'
        - apiGroups:
          - ""
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          resources:
          - nodes
          - nodes/*
          scope: '*'
        - apiGroups:
          - ""
          apiVersions:
          - '*'
          operations:
          - UPDATE
          resources:
          - nodes
          - nodes/*
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /pod-validation
            port: 443
        failurePolicy: Ignore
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
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /prometheusrule-validation
            port: 443
        failurePolicy: Ignore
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
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /regularuser-validation
            port: 443
        failurePolicy: Ignore
        matchPolicy: Equivalent
        name: regular-user-validation.managed.openshift.io
        rules:
        - apiGroups:
          - ""
          apiVersions:
          - '*'
          operations:
          - DELETE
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
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /regularuser-validation
            port: 443
        failurePolicy: Ignore
        matchPolicy: Equivalent
        name: some-namespaces.regular-user-validation.managed.openshift.io
        namespaceSelector:
          matchLabels:
            kubernetes.io/metadata.name: openshift-config
        rules:
        - apiGroups:
          - ""
          apiVersions:
          - '*'
          operations:
          - CREATE
          - UPDATE
          - CONNECT
          resources:
          - configmaps
          scope: '*'
        sideEffects: None
        timeoutSeconds: 2
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /scc-validation
            port: 443
        failurePolicy: Ignore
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
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /sdnmigration-validation
            port: 443
        failurePolicy: Ignore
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
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /serviceaccount-validation
            port: 443
        failurePolicy: Ignore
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
      - admissionReviewVersions:
        - v1
        clientConfig:
          service:
            name: validation-webhook
            namespace: openshift-validation-webhook
            path: /techpreviewnoupgrade-validation
            port: 443
        failurePolicy: Ignore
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
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-guardrail-webhooks-clusterlogging-validation
  spec:
    applyBehavior: Apply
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
    patches: []
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrails: |
            clusterlogging-validation deny 117234af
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
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-guardrail-webhooks-hcpnamespace-validation
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchExpressions:
      - key: ext-hypershift.openshift.io/cluster-type
        operator: In
        values:
        - management-cluster
        - service-cluster
      matchLabels:
        api.openshift.com/managed: "true"
    patches: []
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrails: |
            hcpnamespace-validation deny 0fbd7feb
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
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-guardrail-webhooks-hostedcluster-validation
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchLabels:
        api.openshift.com/managed: "true"
        ext-hypershift.openshift.io/cluster-type: management-cluster
    patches: []
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrails: |
            hostedcluster-validation deny 55df9fd6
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
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-guardrail-webhooks-hostedcontrolplane-validation
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchLabels:
        api.openshift.com/managed: "true"
        ext-hypershift.openshift.io/cluster-type: management-cluster
    patches: []
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrails: |
            hostedcontrolplane-validation deny 9ccc945f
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
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-guardrail-webhooks-ingresscontroller-validation
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchLabels:
        api.openshift.com/managed: "true"
        ext-managed.openshift.io/legacy-ingress-support: "false"
    patches: []
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrails: |
            ingresscontroller-validation deny 4d52b17c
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
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-guardrail-webhooks-manifestworks-validation
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchExpressions:
      - key: api.openshift.com/environment
        operator: NotIn
        values:
        - integration
      matchLabels:
        api.openshift.com/managed: "true"
        ext-hypershift.openshift.io/cluster-type: service-cluster
    patches: []
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        annotations:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrails: |
            manifestworks-validation deny ead1814b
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
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-guardrail-webhooks.own
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchLabels:
        api.openshift.com/managed: "true"
    patches: []
    resourceApplyMode: Upsert
    resources: []
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-match-conditions
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: DoesNotExist
      matchLabels:
        api.openshift.com/managed: "true"
    patches:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      name: sre-all.built-in
      patch: |
        webhooks:
        - matchConditions:
          - $patch: replace
          - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || ((!((((request.userInfo.username in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || request.userInfo.username.startsWith('kube:') || (request.userInfo.username.startsWith('system:serviceaccount:') && (request.userInfo.username.startsWith('system:serviceaccount:hive:') || request.userInfo.username.startsWith('system:serviceaccount:hypershift:') || request.userInfo.username.startsWith('system:serviceaccount:ocm:') || request.userInfo.username.startsWith('system:serviceaccount:multicluster-engine:') || request.userInfo.username.startsWith('system:serviceaccount:multicluster-hub:') || request.userInfo.username.startsWith('system:serviceaccount:open-cluster-management:') || request.userInfo.username.startsWith('system:serviceaccount:open-cluster-management-')))) || (request.userInfo.username.startsWith('system:serviceaccount:openshift-infra:') && !(request.userInfo.username.startsWith('system:serviceaccount:openshift-infra:template-instance-'))) || (request.userInfo.username.startsWith('system:') && !((request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || (request.userInfo.username.startsWith('system:serviceaccount:') || request.userInfo.username.startsWith('system:customer-break-glass:')))))) || request.userInfo.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || ((g == 'system:serviceaccounts:openshift' || (g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-')))) && (g == 'system:serviceaccounts:openshift' || !(g in ['system:serviceaccounts:openshift-gitops', 'system:serviceaccounts:openshift-infra']))))))) && !((request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']))) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated']))
            name: guardbee-must-judge
          name: clusterrolebindings-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || (([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, (s in [''cluster-admin'', ''admin'', ''edit'', ''view'', ''system:admin'', ''system:node'', ''system:node-proxier'', ''system:kube-scheduler'', ''system:kube-controller-manager''] || s.startsWith(''backplane-''))) && !((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated'']))'
            name: guardbee-must-judge
          name: clusterroles-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || (([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s in [''alertmanagerconfigs.monitoring.coreos.com'', ''alertmanagers.monitoring.coreos.com'', ''podmonitors.monitoring.coreos.com'', ''probes.monitoring.coreos.com'', ''prometheusagents.monitoring.coreos.com'', ''prometheuses.monitoring.coreos.com'', ''prometheusrules.monitoring.coreos.com'', ''scrapeconfigs.monitoring.coreos.com'', ''servicemonitors.monitoring.coreos.com'', ''thanosrulers.monitoring.coreos.com'']) && !((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-'')))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [(has(request.namespace) ? request.namespace : '''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))) || (request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s in [''alertmanagerconfigs.monitoring.coreos.com'', ''alertmanagers.monitoring.coreos.com'', ''podmonitors.monitoring.coreos.com'', ''probes.monitoring.coreos.com'', ''prometheusagents.monitoring.coreos.com'', ''prometheuses.monitoring.coreos.com'', ''prometheusrules.monitoring.coreos.com'', ''scrapeconfigs.monitoring.coreos.com'', ''servicemonitors.monitoring.coreos.com'', ''thanosrulers.monitoring.coreos.com'']))))'
            name: guardbee-must-judge
          name: customresourcedefinitions-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || (!(((request.userInfo.username in ['backplane-cluster-admin', 'system:admin'] || request.userInfo.username.startsWith('kube:')) || request.userInfo.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep'))) && !(request.userInfo.username == 'system:serviceaccount:kube-system:generic-garbage-collector') && !((request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'])))))
            name: guardbee-must-judge
          name: hiveownership-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
            matchLabels:
              hive.openshift.io/managed: "true"
        - matchConditions:
          - $patch: replace
          - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !((request.userInfo.username == 'backplane-cluster-admin' || request.userInfo.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep')))))
            name: guardbee-must-judge
          - expression: '((has(request.userInfo.username) ? request.userInfo.username : '''') in [''system:anonymous'', ''system:unauthenticated''] || (!(((has(request.userInfo.username) ? request.userInfo.username : '''') == ''backplane-cluster-admin'' || (has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : []).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && (!has(object.spec) || object.spec == null ? [] : has(object.spec.imageDigestMirrors) && object.spec.imageDigestMirrors != null ? object.spec.imageDigestMirrors : has(object.spec.imageTagMirrors) && object.spec.imageTagMirrors != null ? object.spec.imageTagMirrors : has(object.spec.repositoryDigestMirrors) && object.spec.repositoryDigestMirrors != null ? object.spec.repositoryDigestMirrors : []).exists(m, has(m.source) && (m.source in [''quay.io'', ''registry.access.redhat.com'', ''registry.redhat.io'', ''*.io'', ''*.com'', ''*.redhat.com'', ''*.access.redhat.com'', ''*.redhat.io''] || [''quay.io/'', ''registry.access.redhat.com/''].exists(prefix, m.source.startsWith(prefix))))))'
            name: guardbee-finds-something
          name: imagecontentpolicies-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (!((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-'')))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [(has(request.namespace) ? request.namespace : '''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])))))'
            name: guardbee-must-judge
          name: ingress-config-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || (((([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, (s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'') || s.startsWith(''openshift-backplane-'') || s.startsWith(''openshift-sre-''))) && (request.operation in [''CREATE'', ''DELETE''] || !(((request.resource.group == ''project.openshift.io'' && (request.resource.resource == ''projectrequests'' && (has(request.subResource) ? request.subResource : '''') == '''')) && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s in [''default'', ''keycloak'', ''goalert'', ''configure-goalert-operator'']))))) || request.operation == ''CREATE'' || request.operation in [''CREATE'', ''UPDATE'']) && !(((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'')) || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-'')))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !((((request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'') && ((request.resource.group == '''' && (request.resource.resource == ''namespaces'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''project.openshift.io'' && (request.resource.resource == ''projects'' && (has(request.subResource) ? request.subResource : '''') == '''')))) || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [(has(request.namespace) ? request.namespace : '''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-'')))))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && !(request.userInfo.groups.exists(g, g == ''cluster-admins'')) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !((request.operation == ''UPDATE'' && request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:''))) && !((request.operation in [''CREATE'', ''UPDATE''] && request.userInfo.username.startsWith(''system:serviceaccount:openshift-gitops:''))) && !(((request.operation == ''DELETE'' && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, (s in [''keycloak'', ''openshift-logging'', ''openshift-compliance'', ''openshift-file-integrity'', ''openshift-operators-redhat''] || s.startsWith(''redhat-'')))) && request.userInfo.username.startsWith(''system:serviceaccount:openshift-gitops:''))) && !(([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s.startsWith(''redhat-'')) && request.userInfo.groups.exists(g, g == ''layered-sre-cluster-admins'')))) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated'']))'
            name: guardbee-must-judge
          name: namespace-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || (!((request.userInfo.username == 'backplane-cluster-admin' || request.userInfo.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep'))) && !(request.userInfo.username in ['system:serviceaccount:openshift-network-operator:cluster-network-operator', 'system:serviceaccount:openshift-managed-upgrade-operator:managed-upgrade-operator']))))
            name: guardbee-must-judge
          name: network-operator-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (([(has(request.namespace) ? request.namespace : '''')].exists(s, (s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'') || s.startsWith(''openshift-backplane-'') || s.startsWith(''openshift-sre-''))) && (!((has(request.namespace) ? request.namespace : '''') == ''openshift-ingress'') || (has(request.namespace) ? request.namespace : '''') == ''openshift-ingress'') && !(((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-'')))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated'']))'
            name: guardbee-must-judge
          name: networkpolicies-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (((request.operation == ''DELETE'' || request.operation in [''CREATE'', ''UPDATE''] || request.operation == ''UPDATE'') && !(((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [(has(request.namespace) ? request.namespace : '''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))) || (request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] && (request.operation == ''DELETE'' || request.operation in [''CREATE'', ''UPDATE''] || request.operation == ''UPDATE''))))'
            name: guardbee-must-judge
          name: node-validation-osd.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (([(has(request.namespace) ? request.namespace : '''')].exists(s, (s in [''openshift-logging'', ''openshift-operators''] || !((s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'') || s.startsWith(''openshift-backplane-'') || s.startsWith(''openshift-sre-''))))) && ((has(request.namespace) ? request.namespace : '''') in [''openshift-logging'', ''openshift-operators''] || !((has(request.namespace) ? request.namespace : '''').startsWith(''openshift-''))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')))) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated'']))'
            name: guardbee-must-judge
          - expression: '(([(has(request.namespace) ? request.namespace : '''')].exists(s, (s in [''openshift-logging'', ''openshift-operators''] || !((s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'') || s.startsWith(''openshift-backplane-'') || s.startsWith(''openshift-sre-''))))) && ((has(request.namespace) ? request.namespace : '''') in [''openshift-logging'', ''openshift-operators''] || !((has(request.namespace) ? request.namespace : '''').startsWith(''openshift-''))) && !(((has(request.userInfo.username) ? request.userInfo.username : '''') == ''backplane-cluster-admin'' || (has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : []).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && (has(object.spec) && has(object.spec.tolerations) && dyn(object.spec.tolerations) != null ? object.spec.tolerations : []).map(t, {''key'': has(t.key) && t.key != '''' ? string(t.key) : has(t.operator) && t.operator == ''Exists'' ? ''every taint'' : '''', ''effect'': has(t.effect) ? string(t.effect) : ''''}).exists(t, (t.key == ''every taint'' || t.key in [''node-role.kubernetes.io/master'', ''node-role.kubernetes.io/control-plane'', ''node-role.kubernetes.io/infra'']) && t.effect in ['''', ''NoSchedule'', ''PreferNoSchedule''])) || (has(request.userInfo.username) ? request.userInfo.username : '''') in [''system:anonymous'', ''system:unauthenticated''])'
            name: guardbee-finds-something
          name: pod-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (([(has(request.namespace) ? request.namespace : '''')].exists(s, (s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'') || s.startsWith(''openshift-backplane-'') || s.startsWith(''openshift-sre-''))) && !((has(request.namespace) ? request.namespace : '''') in [''openshift-customer-monitoring'', ''openshift-user-workload-monitoring'']) && !(((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'')) || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-'')))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [(has(request.namespace) ? request.namespace : '''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated'']))'
            name: guardbee-must-judge
          name: prometheusrule-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || (((((((request.resource.group == '''' && (request.resource.resource == ''configmaps'' && (has(request.subResource) ? request.subResource : '''') == '''')) && (has(request.namespace) ? request.namespace : '''') == ''openshift-config'' && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s == ''user-ca-bundle'')) || ((request.resource.group in [''machine.openshift.io'', ''cloudcredential.openshift.io'', ''managed.openshift.io'', ''addons.managed.openshift.io'', ''cloudingress.managed.openshift.io'', ''ocmagent.managed.openshift.io'', ''splunkforwarder.managed.openshift.io'', ''upgrade.managed.openshift.io''] || (request.resource.group == ''autoscaling.openshift.io'' && (request.resource.resource in [''clusterautoscalers'', ''machineautoscalers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''config.openshift.io'' && (request.resource.resource in [''schedulers'', ''apiservers'', ''proxies''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''operator.openshift.io'' && (request.resource.resource in [''kubeapiservers'', ''openshiftapiservers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''network.openshift.io'' && ((request.resource.resource == ''netnamespaces'' && (has(request.subResource) ? request.subResource : '''') == '''') || request.resource.resource == ''netnamespaces''))) && !(((request.resource.group == ''cloudcredential.openshift.io'' && request.resource.resource == ''credentialsrequests'') && request.userInfo.username.startsWith(''system:serviceaccount:''))) && !(((request.resource.group == ''managed.openshift.io'' && request.resource.resource == ''customdomains'') && request.userInfo.groups.exists(g, g in [''cluster-admins'', ''dedicated-admins'', ''system:serviceaccounts:dedicated-admin'']))))) && !(((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [(has(request.namespace) ? request.namespace : '''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')))))))) || ((request.resource.group == ''config.openshift.io'' && ((request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == '''') || (request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == ''status''))) && !((request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:''))))))) && !((request.userInfo.username == ''system:serviceaccount:openshift-managed-upgrade-operator:managed-upgrade-operator'' || request.userInfo.username.startsWith(''system:serviceaccount:openshift-cluster-version:'')))) || ((request.resource.group == ''machineconfiguration.openshift.io'' && (request.resource.resource in [''machineconfigs'', ''machineconfigpools''] && (has(request.subResource) ? request.subResource : '''') == '''')) && !(request.userInfo.username == ''system:admin'') && !(((request.userInfo.username in [''system:serviceaccount:openshift-cluster-node-tuning-operator:cluster-node-tuning-operator'', ''system:serviceaccount:openshift-sandboxed-containers-operator:default''] || request.userInfo.username.startsWith(''system:serviceaccount:openshift-machine-config-operator:'')) || request.userInfo.groups.exists(g, g == ''cluster-admins''))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))) || (request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] && (((request.resource.group == '''' && (request.resource.resource == ''configmaps'' && (has(request.subResource) ? request.subResource : '''') == '''')) && (has(request.namespace) ? request.namespace : '''') == ''openshift-config'' && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s == ''user-ca-bundle'')) || (request.resource.group in [''machine.openshift.io'', ''cloudcredential.openshift.io'', ''managed.openshift.io'', ''addons.managed.openshift.io'', ''cloudingress.managed.openshift.io'', ''ocmagent.managed.openshift.io'', ''splunkforwarder.managed.openshift.io'', ''upgrade.managed.openshift.io''] || (request.resource.group == ''autoscaling.openshift.io'' && (request.resource.resource in [''clusterautoscalers'', ''machineautoscalers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''config.openshift.io'' && (request.resource.resource in [''schedulers'', ''apiservers'', ''proxies''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''operator.openshift.io'' && (request.resource.resource in [''kubeapiservers'', ''openshiftapiservers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''network.openshift.io'' && ((request.resource.resource == ''netnamespaces'' && (has(request.subResource) ? request.subResource : '''') == '''') || request.resource.resource == ''netnamespaces''))) || (request.resource.group == ''config.openshift.io'' && ((request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == '''') || (request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == ''status''))) || (request.resource.group == ''machineconfiguration.openshift.io'' && (request.resource.resource in [''machineconfigs'', ''machineconfigpools''] && (has(request.subResource) ? request.subResource : '''') == ''''))))))'
            name: guardbee-must-judge
          name: regular-user-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || (((((((request.resource.group == '''' && (request.resource.resource == ''configmaps'' && (has(request.subResource) ? request.subResource : '''') == '''')) && (has(request.namespace) ? request.namespace : '''') == ''openshift-config'' && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s == ''user-ca-bundle'')) || ((request.resource.group in [''machine.openshift.io'', ''cloudcredential.openshift.io'', ''managed.openshift.io'', ''addons.managed.openshift.io'', ''cloudingress.managed.openshift.io'', ''ocmagent.managed.openshift.io'', ''splunkforwarder.managed.openshift.io'', ''upgrade.managed.openshift.io''] || (request.resource.group == ''autoscaling.openshift.io'' && (request.resource.resource in [''clusterautoscalers'', ''machineautoscalers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''config.openshift.io'' && (request.resource.resource in [''schedulers'', ''apiservers'', ''proxies''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''operator.openshift.io'' && (request.resource.resource in [''kubeapiservers'', ''openshiftapiservers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''network.openshift.io'' && ((request.resource.resource == ''netnamespaces'' && (has(request.subResource) ? request.subResource : '''') == '''') || request.resource.resource == ''netnamespaces''))) && !(((request.resource.group == ''cloudcredential.openshift.io'' && request.resource.resource == ''credentialsrequests'') && request.userInfo.username.startsWith(''system:serviceaccount:''))) && !(((request.resource.group == ''managed.openshift.io'' && request.resource.resource == ''customdomains'') && request.userInfo.groups.exists(g, g in [''cluster-admins'', ''dedicated-admins'', ''system:serviceaccounts:dedicated-admin'']))))) && !(((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [(has(request.namespace) ? request.namespace : '''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')))))))) || ((request.resource.group == ''config.openshift.io'' && ((request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == '''') || (request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == ''status''))) && !((request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:''))))))) && !((request.userInfo.username == ''system:serviceaccount:openshift-managed-upgrade-operator:managed-upgrade-operator'' || request.userInfo.username.startsWith(''system:serviceaccount:openshift-cluster-version:'')))) || ((request.resource.group == ''machineconfiguration.openshift.io'' && (request.resource.resource in [''machineconfigs'', ''machineconfigpools''] && (has(request.subResource) ? request.subResource : '''') == '''')) && !(request.userInfo.username == ''system:admin'') && !(((request.userInfo.username in [''system:serviceaccount:openshift-cluster-node-tuning-operator:cluster-node-tuning-operator'', ''system:serviceaccount:openshift-sandboxed-containers-operator:default''] || request.userInfo.username.startsWith(''system:serviceaccount:openshift-machine-config-operator:'')) || request.userInfo.groups.exists(g, g == ''cluster-admins''))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))) || (request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] && (((request.resource.group == '''' && (request.resource.resource == ''configmaps'' && (has(request.subResource) ? request.subResource : '''') == '''')) && (has(request.namespace) ? request.namespace : '''') == ''openshift-config'' && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s == ''user-ca-bundle'')) || (request.resource.group in [''machine.openshift.io'', ''cloudcredential.openshift.io'', ''managed.openshift.io'', ''addons.managed.openshift.io'', ''cloudingress.managed.openshift.io'', ''ocmagent.managed.openshift.io'', ''splunkforwarder.managed.openshift.io'', ''upgrade.managed.openshift.io''] || (request.resource.group == ''autoscaling.openshift.io'' && (request.resource.resource in [''clusterautoscalers'', ''machineautoscalers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''config.openshift.io'' && (request.resource.resource in [''schedulers'', ''apiservers'', ''proxies''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''operator.openshift.io'' && (request.resource.resource in [''kubeapiservers'', ''openshiftapiservers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''network.openshift.io'' && ((request.resource.resource == ''netnamespaces'' && (has(request.subResource) ? request.subResource : '''') == '''') || request.resource.resource == ''netnamespaces''))) || (request.resource.group == ''config.openshift.io'' && ((request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == '''') || (request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == ''status''))) || (request.resource.group == ''machineconfiguration.openshift.io'' && (request.resource.resource in [''machineconfigs'', ''machineconfigpools''] && (has(request.subResource) ? request.subResource : '''') == ''''))))))'
            name: guardbee-must-judge
          name: some-namespaces.regular-user-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
            matchLabels:
              kubernetes.io/metadata.name: openshift-config
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || (([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s in [''anyuid'', ''hostaccess'', ''hostmount-anyuid'', ''hostmount-anyuid-v2'', ''hostnetwork'', ''hostnetwork-v2'', ''nested-container'', ''node-exporter'', ''nonroot'', ''nonroot-v2'', ''privileged'', ''restricted'', ''restricted-v2'', ''restricted-v3'']) && !((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin''] || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && !((request.userInfo.username in [''system:serviceaccount:openshift-kube-apiserver-operator:kube-apiserver-operator'', ''system:serviceaccount:openshift-monitoring:cluster-monitoring-operator''] || request.userInfo.username.startsWith(''system:serviceaccount:openshift-cluster-version:''))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))) || (request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s in [''anyuid'', ''hostaccess'', ''hostmount-anyuid'', ''hostmount-anyuid-v2'', ''hostnetwork'', ''hostnetwork-v2'', ''nested-container'', ''node-exporter'', ''nonroot'', ''nonroot-v2'', ''privileged'', ''restricted'', ''restricted-v2'', ''restricted-v3'']))))'
            name: guardbee-must-judge
          name: scc-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (!(((request.userInfo.username in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || (request.userInfo.username.startsWith('system:serviceaccount:openshift-infra:') && !(request.userInfo.username.startsWith('system:serviceaccount:openshift-infra:template-instance-')))) || request.userInfo.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || ((g == 'system:serviceaccounts:openshift' || (g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-')))) && (g == 'system:serviceaccounts:openshift' || !(g in ['system:serviceaccounts:openshift-gitops', 'system:serviceaccounts:openshift-infra']))))))) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated']))
            name: guardbee-must-judge
          name: sdn-migration-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || (([(has(request.namespace) ? request.namespace : '''')].exists(s, (s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'') || s.startsWith(''openshift-backplane-'') || s.startsWith(''openshift-sre-''))) && !((has(request.namespace) ? request.namespace : '''') in [''default'', ''openshift-logging'', ''openshift-operators'', ''openshift-user-workload-monitoring'']) && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, !(s in [''builder'', ''default'', ''deployer''])) && !((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !(((has(request.namespace) ? request.namespace : '''').startsWith(''redhat-'') && request.userInfo.username.startsWith(''system:serviceaccount:openshift-gitops:'')))) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated'']))'
            name: guardbee-must-judge
          name: serviceaccount-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || (!((request.userInfo.username == 'backplane-cluster-admin' || request.userInfo.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep'))) && !(request.userInfo.username in ['system:kas-bootstrap-container', 'system:hosted-cluster-config']))))
            name: guardbee-must-judge
          name: techpreviewnoupgrade-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
      patchType: strategic
    resourceApplyMode: Upsert
    resources: []
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-match-conditions-clusterlogging-validation
  spec:
    applyBehavior: Apply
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
    patches:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      name: sre-clusterlogging-validation
      patch: |
        webhooks:
        - matchConditions:
          - $patch: replace
          - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !((request.userInfo.username == 'backplane-cluster-admin' || request.userInfo.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep')))))
            name: guardbee-must-judge
          name: clusterlogging-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
      patchType: strategic
    resourceApplyMode: Upsert
    resources: []
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-match-conditions-hcpnamespace-validation
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchExpressions:
      - key: ext-hypershift.openshift.io/cluster-type
        operator: In
        values:
        - management-cluster
        - service-cluster
      - key: hive.openshift.io/version-major-minor
        operator: DoesNotExist
      matchLabels:
        api.openshift.com/managed: "true"
    patches:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      name: sre-hcpnamespace-validation
      patch: |
        webhooks:
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || (([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, (s.startsWith(''ocm-staging-'') || s.startsWith(''ocm-production-'') || s.startsWith(''ocm-integration-'') || s.startsWith(''klusterlet-'') || s.startsWith(''hs-mc-''))) && !(request.userInfo.username == ''system:admin'') && !(request.userInfo.username in [''system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa'', ''system:serviceaccount:open-cluster-management-agent:klusterlet'', ''system:serviceaccount:hypershift:operator'', ''system:serviceaccount:ocm:ocm'', ''system:serviceaccount:kube-system:namespace-controller''])) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated'']))'
            name: guardbee-must-judge
          name: hcpnamespace-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
      patchType: strategic
    resourceApplyMode: Upsert
    resources: []
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-match-conditions-hcpnamespace-validation.x37b55572
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchExpressions:
      - key: ext-hypershift.openshift.io/cluster-type
        operator: In
        values:
        - management-cluster
        - service-cluster
      - key: hive.openshift.io/version-major-minor
        operator: In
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
    patches:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      name: sre-hcpnamespace-validation
      patch: |
        webhooks:
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || (([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, (s.startsWith(''ocm-staging-'') || s.startsWith(''ocm-production-'') || s.startsWith(''ocm-integration-'') || s.startsWith(''klusterlet-'') || s.startsWith(''hs-mc-''))) && !(request.userInfo.username == ''system:admin'') && !(request.userInfo.username in [''system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa'', ''system:serviceaccount:open-cluster-management-agent:klusterlet'', ''system:serviceaccount:hypershift:operator'', ''system:serviceaccount:ocm:ocm'', ''system:serviceaccount:kube-system:namespace-controller''])) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated'']))'
            name: guardbee-must-judge
          name: hcpnamespace-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
      patchType: strategic
    resourceApplyMode: Upsert
    resources: []
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-match-conditions-hostedcluster-validation
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: DoesNotExist
      matchLabels:
        api.openshift.com/managed: "true"
        ext-hypershift.openshift.io/cluster-type: management-cluster
    patches:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      name: sre-hostedcluster-validation
      patch: |
        webhooks:
        - matchConditions:
          - $patch: replace
          - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(request.userInfo.username == 'system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa')))
            name: guardbee-must-judge
          name: hostedcluster-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
      patchType: strategic
    resourceApplyMode: Upsert
    resources: []
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-match-conditions-hostedcluster-validation.xcac858a2
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: In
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
    patches:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      name: sre-hostedcluster-validation
      patch: |
        webhooks:
        - matchConditions:
          - $patch: replace
          - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(request.userInfo.username == 'system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa')))
            name: guardbee-must-judge
          name: hostedcluster-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
      patchType: strategic
    resourceApplyMode: Upsert
    resources: []
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-match-conditions-hostedcontrolplane-validation
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: DoesNotExist
      matchLabels:
        api.openshift.com/managed: "true"
        ext-hypershift.openshift.io/cluster-type: management-cluster
    patches:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      name: sre-hostedcontrolplane-validation
      patch: |
        webhooks:
        - matchConditions:
          - $patch: replace
          - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !((request.userInfo.username in ['system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa', 'system:serviceaccount:kube-system:generic-garbage-collector', 'system:serviceaccount:hypershift:operator'] || ((request.userInfo.username.startsWith('system:serviceaccount:') && request.userInfo.username.endsWith(':cluster-api') && size(request.userInfo.username) >= 34) || (request.userInfo.username.startsWith('system:serviceaccount:') && request.userInfo.username.endsWith(':control-plane-pki-operator') && size(request.userInfo.username) >= 49))))))
            name: guardbee-must-judge
          name: hostedcontrolplane-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
      patchType: strategic
    resourceApplyMode: Upsert
    resources: []
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-match-conditions-hostedcontrolplane-validation.xcac858a2
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: In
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
    patches:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      name: sre-hostedcontrolplane-validation
      patch: |
        webhooks:
        - matchConditions:
          - $patch: replace
          - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !((request.userInfo.username in ['system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa', 'system:serviceaccount:kube-system:generic-garbage-collector', 'system:serviceaccount:hypershift:operator'] || ((request.userInfo.username.startsWith('system:serviceaccount:') && request.userInfo.username.endsWith(':cluster-api') && size(request.userInfo.username) >= 34) || (request.userInfo.username.startsWith('system:serviceaccount:') && request.userInfo.username.endsWith(':control-plane-pki-operator') && size(request.userInfo.username) >= 49))))))
            name: guardbee-must-judge
          name: hostedcontrolplane-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
      patchType: strategic
    resourceApplyMode: Upsert
    resources: []
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-match-conditions-ingresscontroller-validation
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: DoesNotExist
      matchLabels:
        api.openshift.com/managed: "true"
        ext-managed.openshift.io/legacy-ingress-support: "false"
    patches:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      name: sre-ingresscontroller-validation
      patch: |
        webhooks:
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || !(((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [(has(request.namespace) ? request.namespace : '''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')))))))))'
            name: guardbee-must-judge
          name: ingresscontroller-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
      patchType: strategic
    resourceApplyMode: Upsert
    resources: []
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-match-conditions-ingresscontroller-validation.x66515a2b
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: In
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
    patches:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      name: sre-ingresscontroller-validation
      patch: |
        webhooks:
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || !(((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [(has(request.namespace) ? request.namespace : '''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')))))))))'
            name: guardbee-must-judge
          name: ingresscontroller-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
      patchType: strategic
    resourceApplyMode: Upsert
    resources: []
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-match-conditions-manifestworks-validation
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchExpressions:
      - key: api.openshift.com/environment
        operator: NotIn
        values:
        - integration
      - key: hive.openshift.io/version-major-minor
        operator: DoesNotExist
      matchLabels:
        api.openshift.com/managed: "true"
        ext-hypershift.openshift.io/cluster-type: service-cluster
    patches:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      name: sre-manifestworks-validation
      patch: |
        webhooks:
        - matchConditions:
          - $patch: replace
          - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(request.userInfo.username in ['system:serviceaccount:ocm:ocm', 'system:serviceaccount:kube-system:generic-garbage-collector', 'system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:multicluster-engine:ocm-foundation-sa', 'system:serviceaccount:multicluster-engine:managedcluster-import-controller-v2', 'system:serviceaccount:multicluster-hub:grc-policy-addon-sa'])))
            name: guardbee-must-judge
          name: manifestworks-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
      patchType: strategic
    resourceApplyMode: Upsert
    resources: []
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-match-conditions-manifestworks-validation.xb5feb81d
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchExpressions:
      - key: api.openshift.com/environment
        operator: NotIn
        values:
        - integration
      - key: hive.openshift.io/version-major-minor
        operator: In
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
    patches:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      name: sre-manifestworks-validation
      patch: |
        webhooks:
        - matchConditions:
          - $patch: replace
          - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !(request.userInfo.username in ['system:serviceaccount:ocm:ocm', 'system:serviceaccount:kube-system:generic-garbage-collector', 'system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:multicluster-engine:ocm-foundation-sa', 'system:serviceaccount:multicluster-engine:managedcluster-import-controller-v2', 'system:serviceaccount:multicluster-hub:grc-policy-addon-sa'])))
            name: guardbee-must-judge
          name: manifestworks-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
      patchType: strategic
    resourceApplyMode: Upsert
    resources: []
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-match-conditions.own
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: DoesNotExist
      matchLabels:
        api.openshift.com/managed: "true"
    patches: []
    resourceApplyMode: Upsert
    resources: []
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-match-conditions.own.x2588dbff
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: In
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
    patches: []
    resourceApplyMode: Upsert
    resources: []
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-match-conditions.x2588dbff
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchExpressions:
      - key: hive.openshift.io/version-major-minor
        operator: In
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
    patches:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      name: sre-all.built-in
      patch: |
        webhooks:
        - matchConditions:
          - $patch: replace
          - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || ((!((((request.userInfo.username in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || request.userInfo.username.startsWith('kube:') || (request.userInfo.username.startsWith('system:serviceaccount:') && (request.userInfo.username.startsWith('system:serviceaccount:hive:') || request.userInfo.username.startsWith('system:serviceaccount:hypershift:') || request.userInfo.username.startsWith('system:serviceaccount:ocm:') || request.userInfo.username.startsWith('system:serviceaccount:multicluster-engine:') || request.userInfo.username.startsWith('system:serviceaccount:multicluster-hub:') || request.userInfo.username.startsWith('system:serviceaccount:open-cluster-management:') || request.userInfo.username.startsWith('system:serviceaccount:open-cluster-management-')))) || (request.userInfo.username.startsWith('system:serviceaccount:openshift-infra:') && !(request.userInfo.username.startsWith('system:serviceaccount:openshift-infra:template-instance-'))) || (request.userInfo.username.startsWith('system:') && !((request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || (request.userInfo.username.startsWith('system:serviceaccount:') || request.userInfo.username.startsWith('system:customer-break-glass:')))))) || request.userInfo.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || ((g == 'system:serviceaccounts:openshift' || (g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-')))) && (g == 'system:serviceaccounts:openshift' || !(g in ['system:serviceaccounts:openshift-gitops', 'system:serviceaccounts:openshift-infra']))))))) && !((request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']))) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated']))
            name: guardbee-must-judge
          name: clusterrolebindings-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || (([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, (s in [''cluster-admin'', ''admin'', ''edit'', ''view'', ''system:admin'', ''system:node'', ''system:node-proxier'', ''system:kube-scheduler'', ''system:kube-controller-manager''] || s.startsWith(''backplane-''))) && !((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated'']))'
            name: guardbee-must-judge
          name: clusterroles-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || (([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s in [''alertmanagerconfigs.monitoring.coreos.com'', ''alertmanagers.monitoring.coreos.com'', ''podmonitors.monitoring.coreos.com'', ''probes.monitoring.coreos.com'', ''prometheusagents.monitoring.coreos.com'', ''prometheuses.monitoring.coreos.com'', ''prometheusrules.monitoring.coreos.com'', ''scrapeconfigs.monitoring.coreos.com'', ''servicemonitors.monitoring.coreos.com'', ''thanosrulers.monitoring.coreos.com'']) && !((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-'')))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [(has(request.namespace) ? request.namespace : '''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))) || (request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s in [''alertmanagerconfigs.monitoring.coreos.com'', ''alertmanagers.monitoring.coreos.com'', ''podmonitors.monitoring.coreos.com'', ''probes.monitoring.coreos.com'', ''prometheusagents.monitoring.coreos.com'', ''prometheuses.monitoring.coreos.com'', ''prometheusrules.monitoring.coreos.com'', ''scrapeconfigs.monitoring.coreos.com'', ''servicemonitors.monitoring.coreos.com'', ''thanosrulers.monitoring.coreos.com'']))))'
            name: guardbee-must-judge
          name: customresourcedefinitions-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || (!(((request.userInfo.username in ['backplane-cluster-admin', 'system:admin'] || request.userInfo.username.startsWith('kube:')) || request.userInfo.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep'))) && !(request.userInfo.username == 'system:serviceaccount:kube-system:generic-garbage-collector') && !((request.operation == 'DELETE' && request.userInfo.username in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'])))))
            name: guardbee-must-judge
          name: hiveownership-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
            matchLabels:
              hive.openshift.io/managed: "true"
        - matchConditions:
          - $patch: replace
          - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !((request.userInfo.username == 'backplane-cluster-admin' || request.userInfo.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep')))))
            name: guardbee-must-judge
          - expression: '((has(request.userInfo.username) ? request.userInfo.username : '''') in [''system:anonymous'', ''system:unauthenticated''] || (!(((has(request.userInfo.username) ? request.userInfo.username : '''') == ''backplane-cluster-admin'' || (has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : []).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && (!has(object.spec) || object.spec == null ? [] : has(object.spec.imageDigestMirrors) && object.spec.imageDigestMirrors != null ? object.spec.imageDigestMirrors : has(object.spec.imageTagMirrors) && object.spec.imageTagMirrors != null ? object.spec.imageTagMirrors : has(object.spec.repositoryDigestMirrors) && object.spec.repositoryDigestMirrors != null ? object.spec.repositoryDigestMirrors : []).exists(m, has(m.source) && (m.source in [''quay.io'', ''registry.access.redhat.com'', ''registry.redhat.io'', ''*.io'', ''*.com'', ''*.redhat.com'', ''*.access.redhat.com'', ''*.redhat.io''] || [''quay.io/'', ''registry.access.redhat.com/''].exists(prefix, m.source.startsWith(prefix))))))'
            name: guardbee-finds-something
          name: imagecontentpolicies-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (!((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-'')))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [(has(request.namespace) ? request.namespace : '''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])))))'
            name: guardbee-must-judge
          name: ingress-config-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || (((([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, (s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'') || s.startsWith(''openshift-backplane-'') || s.startsWith(''openshift-sre-''))) && (request.operation in [''CREATE'', ''DELETE''] || !(((request.resource.group == ''project.openshift.io'' && (request.resource.resource == ''projectrequests'' && (has(request.subResource) ? request.subResource : '''') == '''')) && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s in [''default'', ''keycloak'', ''goalert'', ''configure-goalert-operator'']))))) || request.operation == ''CREATE'' || request.operation in [''CREATE'', ''UPDATE'']) && !(((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'')) || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-'')))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !((((request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'') && ((request.resource.group == '''' && (request.resource.resource == ''namespaces'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''project.openshift.io'' && (request.resource.resource == ''projects'' && (has(request.subResource) ? request.subResource : '''') == '''')))) || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [(has(request.namespace) ? request.namespace : '''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-'')))))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && !(request.userInfo.groups.exists(g, g == ''cluster-admins'')) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !((request.operation == ''UPDATE'' && request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:''))) && !((request.operation in [''CREATE'', ''UPDATE''] && request.userInfo.username.startsWith(''system:serviceaccount:openshift-gitops:''))) && !(((request.operation == ''DELETE'' && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, (s in [''keycloak'', ''openshift-logging'', ''openshift-compliance'', ''openshift-file-integrity'', ''openshift-operators-redhat''] || s.startsWith(''redhat-'')))) && request.userInfo.username.startsWith(''system:serviceaccount:openshift-gitops:''))) && !(([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s.startsWith(''redhat-'')) && request.userInfo.groups.exists(g, g == ''layered-sre-cluster-admins'')))) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated'']))'
            name: guardbee-must-judge
          name: namespace-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || (!((request.userInfo.username == 'backplane-cluster-admin' || request.userInfo.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep'))) && !(request.userInfo.username in ['system:serviceaccount:openshift-network-operator:cluster-network-operator', 'system:serviceaccount:openshift-managed-upgrade-operator:managed-upgrade-operator']))))
            name: guardbee-must-judge
          name: network-operator-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (([(has(request.namespace) ? request.namespace : '''')].exists(s, (s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'') || s.startsWith(''openshift-backplane-'') || s.startsWith(''openshift-sre-''))) && (!((has(request.namespace) ? request.namespace : '''') == ''openshift-ingress'') || (has(request.namespace) ? request.namespace : '''') == ''openshift-ingress'') && !(((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-'')))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated'']))'
            name: guardbee-must-judge
          name: networkpolicies-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (((request.operation == ''DELETE'' || request.operation in [''CREATE'', ''UPDATE''] || request.operation == ''UPDATE'') && !(((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [(has(request.namespace) ? request.namespace : '''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))) || (request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] && (request.operation == ''DELETE'' || request.operation in [''CREATE'', ''UPDATE''] || request.operation == ''UPDATE''))))'
            name: guardbee-must-judge
          name: node-validation-osd.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (([(has(request.namespace) ? request.namespace : '''')].exists(s, (s in [''openshift-logging'', ''openshift-operators''] || !((s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'') || s.startsWith(''openshift-backplane-'') || s.startsWith(''openshift-sre-''))))) && ((has(request.namespace) ? request.namespace : '''') in [''openshift-logging'', ''openshift-operators''] || !((has(request.namespace) ? request.namespace : '''').startsWith(''openshift-''))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')))) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated'']))'
            name: guardbee-must-judge
          - expression: '(([(has(request.namespace) ? request.namespace : '''')].exists(s, (s in [''openshift-logging'', ''openshift-operators''] || !((s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'') || s.startsWith(''openshift-backplane-'') || s.startsWith(''openshift-sre-''))))) && ((has(request.namespace) ? request.namespace : '''') in [''openshift-logging'', ''openshift-operators''] || !((has(request.namespace) ? request.namespace : '''').startsWith(''openshift-''))) && !(((has(request.userInfo.username) ? request.userInfo.username : '''') == ''backplane-cluster-admin'' || (has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : []).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && (has(object.spec) && has(object.spec.tolerations) && dyn(object.spec.tolerations) != null ? object.spec.tolerations : []).map(t, {''key'': has(t.key) && t.key != '''' ? string(t.key) : has(t.operator) && t.operator == ''Exists'' ? ''every taint'' : '''', ''effect'': has(t.effect) ? string(t.effect) : ''''}).exists(t, (t.key == ''every taint'' || t.key in [''node-role.kubernetes.io/master'', ''node-role.kubernetes.io/control-plane'', ''node-role.kubernetes.io/infra'']) && t.effect in ['''', ''NoSchedule'', ''PreferNoSchedule''])) || (has(request.userInfo.username) ? request.userInfo.username : '''') in [''system:anonymous'', ''system:unauthenticated''])'
            name: guardbee-finds-something
          name: pod-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (([(has(request.namespace) ? request.namespace : '''')].exists(s, (s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'') || s.startsWith(''openshift-backplane-'') || s.startsWith(''openshift-sre-''))) && !((has(request.namespace) ? request.namespace : '''') in [''openshift-customer-monitoring'', ''openshift-user-workload-monitoring'']) && !(((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'')) || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-'')))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [(has(request.namespace) ? request.namespace : '''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated'']))'
            name: guardbee-must-judge
          name: prometheusrule-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || (((((((request.resource.group == '''' && (request.resource.resource == ''configmaps'' && (has(request.subResource) ? request.subResource : '''') == '''')) && (has(request.namespace) ? request.namespace : '''') == ''openshift-config'' && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s == ''user-ca-bundle'')) || ((request.resource.group in [''machine.openshift.io'', ''cloudcredential.openshift.io'', ''managed.openshift.io'', ''addons.managed.openshift.io'', ''cloudingress.managed.openshift.io'', ''ocmagent.managed.openshift.io'', ''splunkforwarder.managed.openshift.io'', ''upgrade.managed.openshift.io''] || (request.resource.group == ''autoscaling.openshift.io'' && (request.resource.resource in [''clusterautoscalers'', ''machineautoscalers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''config.openshift.io'' && (request.resource.resource in [''schedulers'', ''apiservers'', ''proxies''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''operator.openshift.io'' && (request.resource.resource in [''kubeapiservers'', ''openshiftapiservers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''network.openshift.io'' && ((request.resource.resource == ''netnamespaces'' && (has(request.subResource) ? request.subResource : '''') == '''') || request.resource.resource == ''netnamespaces''))) && !(((request.resource.group == ''cloudcredential.openshift.io'' && request.resource.resource == ''credentialsrequests'') && request.userInfo.username.startsWith(''system:serviceaccount:''))) && !(((request.resource.group == ''managed.openshift.io'' && request.resource.resource == ''customdomains'') && request.userInfo.groups.exists(g, g in [''cluster-admins'', ''dedicated-admins'', ''system:serviceaccounts:dedicated-admin'']))))) && !(((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [(has(request.namespace) ? request.namespace : '''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')))))))) || ((request.resource.group == ''config.openshift.io'' && ((request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == '''') || (request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == ''status''))) && !((request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:''))))))) && !((request.userInfo.username == ''system:serviceaccount:openshift-managed-upgrade-operator:managed-upgrade-operator'' || request.userInfo.username.startsWith(''system:serviceaccount:openshift-cluster-version:'')))) || ((request.resource.group == ''machineconfiguration.openshift.io'' && (request.resource.resource in [''machineconfigs'', ''machineconfigpools''] && (has(request.subResource) ? request.subResource : '''') == '''')) && !(request.userInfo.username == ''system:admin'') && !(((request.userInfo.username in [''system:serviceaccount:openshift-cluster-node-tuning-operator:cluster-node-tuning-operator'', ''system:serviceaccount:openshift-sandboxed-containers-operator:default''] || request.userInfo.username.startsWith(''system:serviceaccount:openshift-machine-config-operator:'')) || request.userInfo.groups.exists(g, g == ''cluster-admins''))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))) || (request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] && (((request.resource.group == '''' && (request.resource.resource == ''configmaps'' && (has(request.subResource) ? request.subResource : '''') == '''')) && (has(request.namespace) ? request.namespace : '''') == ''openshift-config'' && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s == ''user-ca-bundle'')) || (request.resource.group in [''machine.openshift.io'', ''cloudcredential.openshift.io'', ''managed.openshift.io'', ''addons.managed.openshift.io'', ''cloudingress.managed.openshift.io'', ''ocmagent.managed.openshift.io'', ''splunkforwarder.managed.openshift.io'', ''upgrade.managed.openshift.io''] || (request.resource.group == ''autoscaling.openshift.io'' && (request.resource.resource in [''clusterautoscalers'', ''machineautoscalers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''config.openshift.io'' && (request.resource.resource in [''schedulers'', ''apiservers'', ''proxies''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''operator.openshift.io'' && (request.resource.resource in [''kubeapiservers'', ''openshiftapiservers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''network.openshift.io'' && ((request.resource.resource == ''netnamespaces'' && (has(request.subResource) ? request.subResource : '''') == '''') || request.resource.resource == ''netnamespaces''))) || (request.resource.group == ''config.openshift.io'' && ((request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == '''') || (request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == ''status''))) || (request.resource.group == ''machineconfiguration.openshift.io'' && (request.resource.resource in [''machineconfigs'', ''machineconfigpools''] && (has(request.subResource) ? request.subResource : '''') == ''''))))))'
            name: guardbee-must-judge
          name: regular-user-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || (((((((request.resource.group == '''' && (request.resource.resource == ''configmaps'' && (has(request.subResource) ? request.subResource : '''') == '''')) && (has(request.namespace) ? request.namespace : '''') == ''openshift-config'' && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s == ''user-ca-bundle'')) || ((request.resource.group in [''machine.openshift.io'', ''cloudcredential.openshift.io'', ''managed.openshift.io'', ''addons.managed.openshift.io'', ''cloudingress.managed.openshift.io'', ''ocmagent.managed.openshift.io'', ''splunkforwarder.managed.openshift.io'', ''upgrade.managed.openshift.io''] || (request.resource.group == ''autoscaling.openshift.io'' && (request.resource.resource in [''clusterautoscalers'', ''machineautoscalers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''config.openshift.io'' && (request.resource.resource in [''schedulers'', ''apiservers'', ''proxies''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''operator.openshift.io'' && (request.resource.resource in [''kubeapiservers'', ''openshiftapiservers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''network.openshift.io'' && ((request.resource.resource == ''netnamespaces'' && (has(request.subResource) ? request.subResource : '''') == '''') || request.resource.resource == ''netnamespaces''))) && !(((request.resource.group == ''cloudcredential.openshift.io'' && request.resource.resource == ''credentialsrequests'') && request.userInfo.username.startsWith(''system:serviceaccount:''))) && !(((request.resource.group == ''managed.openshift.io'' && request.resource.resource == ''customdomains'') && request.userInfo.groups.exists(g, g in [''cluster-admins'', ''dedicated-admins'', ''system:serviceaccounts:dedicated-admin'']))))) && !(((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [(has(request.namespace) ? request.namespace : '''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')))))))) || ((request.resource.group == ''config.openshift.io'' && ((request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == '''') || (request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == ''status''))) && !((request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:''))))))) && !((request.userInfo.username == ''system:serviceaccount:openshift-managed-upgrade-operator:managed-upgrade-operator'' || request.userInfo.username.startsWith(''system:serviceaccount:openshift-cluster-version:'')))) || ((request.resource.group == ''machineconfiguration.openshift.io'' && (request.resource.resource in [''machineconfigs'', ''machineconfigpools''] && (has(request.subResource) ? request.subResource : '''') == '''')) && !(request.userInfo.username == ''system:admin'') && !(((request.userInfo.username in [''system:serviceaccount:openshift-cluster-node-tuning-operator:cluster-node-tuning-operator'', ''system:serviceaccount:openshift-sandboxed-containers-operator:default''] || request.userInfo.username.startsWith(''system:serviceaccount:openshift-machine-config-operator:'')) || request.userInfo.groups.exists(g, g == ''cluster-admins''))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))) || (request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] && (((request.resource.group == '''' && (request.resource.resource == ''configmaps'' && (has(request.subResource) ? request.subResource : '''') == '''')) && (has(request.namespace) ? request.namespace : '''') == ''openshift-config'' && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s == ''user-ca-bundle'')) || (request.resource.group in [''machine.openshift.io'', ''cloudcredential.openshift.io'', ''managed.openshift.io'', ''addons.managed.openshift.io'', ''cloudingress.managed.openshift.io'', ''ocmagent.managed.openshift.io'', ''splunkforwarder.managed.openshift.io'', ''upgrade.managed.openshift.io''] || (request.resource.group == ''autoscaling.openshift.io'' && (request.resource.resource in [''clusterautoscalers'', ''machineautoscalers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''config.openshift.io'' && (request.resource.resource in [''schedulers'', ''apiservers'', ''proxies''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''operator.openshift.io'' && (request.resource.resource in [''kubeapiservers'', ''openshiftapiservers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''network.openshift.io'' && ((request.resource.resource == ''netnamespaces'' && (has(request.subResource) ? request.subResource : '''') == '''') || request.resource.resource == ''netnamespaces''))) || (request.resource.group == ''config.openshift.io'' && ((request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == '''') || (request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == ''status''))) || (request.resource.group == ''machineconfiguration.openshift.io'' && (request.resource.resource in [''machineconfigs'', ''machineconfigpools''] && (has(request.subResource) ? request.subResource : '''') == ''''))))))'
            name: guardbee-must-judge
          name: some-namespaces.regular-user-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
            matchLabels:
              kubernetes.io/metadata.name: openshift-config
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || (([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s in [''anyuid'', ''hostaccess'', ''hostmount-anyuid'', ''hostmount-anyuid-v2'', ''hostnetwork'', ''hostnetwork-v2'', ''nested-container'', ''node-exporter'', ''nonroot'', ''nonroot-v2'', ''privileged'', ''restricted'', ''restricted-v2'', ''restricted-v3'']) && !((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin''] || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && !((request.userInfo.username in [''system:serviceaccount:openshift-kube-apiserver-operator:kube-apiserver-operator'', ''system:serviceaccount:openshift-monitoring:cluster-monitoring-operator''] || request.userInfo.username.startsWith(''system:serviceaccount:openshift-cluster-version:''))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector'']))) || (request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s in [''anyuid'', ''hostaccess'', ''hostmount-anyuid'', ''hostmount-anyuid-v2'', ''hostnetwork'', ''hostnetwork-v2'', ''nested-container'', ''node-exporter'', ''nonroot'', ''nonroot-v2'', ''privileged'', ''restricted'', ''restricted-v2'', ''restricted-v3'']))))'
            name: guardbee-must-judge
          name: scc-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (!(((request.userInfo.username in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || (request.userInfo.username.startsWith('system:serviceaccount:openshift-infra:') && !(request.userInfo.username.startsWith('system:serviceaccount:openshift-infra:template-instance-')))) || request.userInfo.groups.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || ((g == 'system:serviceaccounts:openshift' || (g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-')))) && (g == 'system:serviceaccounts:openshift' || !(g in ['system:serviceaccounts:openshift-gitops', 'system:serviceaccounts:openshift-infra']))))))) || request.userInfo.username in ['system:anonymous', 'system:unauthenticated']))
            name: guardbee-must-judge
          name: sdn-migration-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || (([(has(request.namespace) ? request.namespace : '''')].exists(s, (s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'') || s.startsWith(''openshift-backplane-'') || s.startsWith(''openshift-sre-''))) && !((has(request.namespace) ? request.namespace : '''') in [''default'', ''openshift-logging'', ''openshift-operators'', ''openshift-user-workload-monitoring'']) && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, !(s in [''builder'', ''default'', ''deployer''])) && !((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'') || (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:hive:'') || request.userInfo.username.startsWith(''system:serviceaccount:hypershift:'') || request.userInfo.username.startsWith(''system:serviceaccount:ocm:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-engine:'') || request.userInfo.username.startsWith(''system:serviceaccount:multicluster-hub:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management:'') || request.userInfo.username.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !(((has(request.namespace) ? request.namespace : '''').startsWith(''redhat-'') && request.userInfo.username.startsWith(''system:serviceaccount:openshift-gitops:'')))) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated'']))'
            name: guardbee-must-judge
          name: serviceaccount-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || (!((request.userInfo.username == 'backplane-cluster-admin' || request.userInfo.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep'))) && !(request.userInfo.username in ['system:kas-bootstrap-container', 'system:hosted-cluster-config']))))
            name: guardbee-must-judge
          name: techpreviewnoupgrade-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
      patchType: strategic
    resourceApplyMode: Upsert
    resources: []
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-monitoring
  spec:
    applyBehavior: Apply
    clusterDeploymentSelector:
      matchLabels:
        api.openshift.com/managed: "true"
    patches: []
    resourceApplyMode: Upsert
    resources:
    - apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        name: validation-webhook
        namespace: openshift-validation-webhook
      spec:
        ingress:
        - ports:
          - port: 5000
            protocol: TCP
        - from:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: openshift-monitoring
          ports:
          - port: 8080
            protocol: TCP
        podSelector:
          matchLabels:
            app: validation-webhook
        policyTypes:
        - Ingress
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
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
        name: validation-webhook
        namespace: openshift-validation-webhook
      spec:
        groups:
        - name: guardbee
          rules:
          - expr: |
              sum by (policy, enforcement_action) (
                (apiserver_validating_admission_policy_check_total{policy=~"sre-.+"}
                  unless apiserver_validating_admission_policy_check_total{policy=~"sre-.+"} offset 10m)
                and on (job, instance) (up offset 10m == 1 or process_start_time_seconds > time() - 600)
                or increase(apiserver_validating_admission_policy_check_total{policy=~"sre-.+"}[10m]))
            record: guardbee:policy_checks:increase10m
          - expr: |
              sum by (guardrail) (
                increase(guardbee_reviews_total{namespace="openshift-validation-webhook", verdict="denied", dry_run="false"}[10m])
                or label_replace(
                  guardbee:policy_checks:increase10m{enforcement_action="deny"},
                  "guardrail", "$1", "policy", "sre-(.+)"))
            record: guardbee:denials:increase10m
          - expr: |
              sum by (guardrail) (
                increase(guardbee_reviews_total{namespace="openshift-validation-webhook", verdict=~"warned|audited", dry_run="false"}[10m])
                or label_replace(
                  guardbee:policy_checks:increase10m{policy=~"sre-[^.]+", enforcement_action="audit"},
                  "guardrail", "$1", "policy", "sre-(.+)"))
            record: guardbee:violations:increase10m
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
                  "guardrail", "$1", "policy", "sre-(.+)"), "cause", "$1", "error_type", "(.+)")
                or label_replace(label_replace(
                  rate(apiserver_admission_match_condition_evaluation_errors_total{kind="policy", name=~"sre-.+"}[10m]),
                  "guardrail", "$1", "name", "sre-(.+)"), "cause", "match_condition", "", "")) > 0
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
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-policies
  spec:
    applyBehavior: Apply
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
    patches:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-clusterrolebindings-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-clusterrolebindings-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-clusterroles-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-clusterroles-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-customresourcedefinitions-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-customresourcedefinitions-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-hiveownership-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
              matchLabels:
                hive.openshift.io/managed: "true"
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-hiveownership-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-imagecontentpolicies-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-imagecontentpolicies-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-ingress-config-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-ingress-config-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-namespace-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-namespace-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-network-operator-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-network-operator-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-networkpolicies-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-networkpolicies-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-node-validation-osd
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-node-validation-osd
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-pod-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-pod-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-prometheusrule-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-prometheusrule-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-regular-user-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-regular-user-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-scc-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-scc-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-sdn-migration-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-sdn-migration-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-serviceaccount-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-serviceaccount-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            clusterrolebindings-validation deny 2bbf95d2
        labels:
          guardbee.managed.openshift.io/guardrail: clusterrolebindings-validation
        name: sre-clusterrolebindings-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '[(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(objectName, ((!(([request.userInfo.?username.orValue('''')].exists(s, ((s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || s.startsWith(''kube:'') || (s.startsWith(''system:serviceaccount:'') && (s.startsWith(''system:serviceaccount:hive:'') || s.startsWith(''system:serviceaccount:hypershift:'') || s.startsWith(''system:serviceaccount:ocm:'') || s.startsWith(''system:serviceaccount:multicluster-engine:'') || s.startsWith(''system:serviceaccount:multicluster-hub:'') || s.startsWith(''system:serviceaccount:open-cluster-management:'') || s.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (s.startsWith(''system:'') && !((s in [''system:anonymous'', ''system:unauthenticated''] || (s.startsWith(''system:serviceaccount:'') || s.startsWith(''system:customer-break-glass:''))))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))))) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && ([double((type(object) == map ? (has(object.subjects) ? (type(object.subjects) == list || type(object.subjects) == map ? 350 * size(object.subjects) : 0) : 0) : 0) + (type(oldObject) == map ? (has(oldObject.metadata) ? (type(oldObject.metadata) == map ? (has(oldObject.metadata.annotations) ? (type(oldObject.metadata.annotations) == list || type(oldObject.metadata.annotations) == map ? 250 * size(oldObject.metadata.annotations) : 0) : 0) : 0) : 0) + (has(oldObject.subjects) ? (type(oldObject.subjects) == list || type(oldObject.subjects) == map ? 350 * size(oldObject.subjects) : 0) : 0) : 0))].all(used, used <= 3994330.0 && [used + double((type(object) == map ? (has(object.metadata) ? (type(object.metadata) == map ? (has(object.metadata.ownerReferences) ? (type(object.metadata.ownerReferences) == list || type(object.metadata.ownerReferences) == map ? 110 * size(object.metadata.ownerReferences) : 0) : 0) : 0) : 0) + (has(object.subjects) ? (type(object.subjects) == list ? 930 * size(object.subjects) + object.subjects.map(v0, (type(v0) == map ? (v0[?"namespace"].hasValue() ? (type(v0["namespace"]) == string || type(v0["namespace"]) == list || type(v0["namespace"]) == map ? 3 * size(v0["namespace"]) : 0) : 0) : 0)).sum() : type(object.subjects) == map ? 930 * size(object.subjects) : 0) : 0) : 0) + (type(oldObject) == map ? (has(oldObject.metadata) ? (type(oldObject.metadata) == map ? (has(oldObject.metadata.annotations) ? (type(oldObject.metadata.annotations) == list ? 1521 * size(oldObject.metadata.annotations) + oldObject.metadata.annotations.map(v0, (type(v0) == string || type(v0) == list || type(v0) == map ? 9 * size(v0) : 0)).sum() : type(oldObject.metadata.annotations) == map ? 1521 * size(oldObject.metadata.annotations) + oldObject.metadata.annotations.map(v0, 9 * size(v0)).sum() : 0) : 0) + (has(oldObject.metadata.labels) ? (type(oldObject.metadata.labels) == list || type(oldObject.metadata.labels) == map ? 2340 * size(oldObject.metadata.labels) : 0) : 0) : 0) : 0) + (has(oldObject.subjects) ? (type(oldObject.subjects) == list ? 1150 * size(oldObject.subjects) + oldObject.subjects.map(v0, (type(v0) == map ? (v0[?"namespace"].hasValue() ? (type(v0["namespace"]) == string || type(v0["namespace"]) == list || type(v0["namespace"]) == map ? 4 * size(v0["namespace"]) : 0) : 0) : 0)).sum() : type(oldObject.subjects) == map ? 1150 * size(oldObject.subjects) : 0) : 0) : 0))].all(used, used <= 3994330.0)) && (((request.operation == ''UPDATE'' && ((request.operation != ''CREATE'' && oldObject != null && (size((oldObject.?subjects.orValue(dyn(null)) == null ? [] : oldObject.subjects).filter(s, s.?kind.orValue('''') == ''ServiceAccount'' && has(s.namespace) && (s.namespace == ''kube-system'' || s.namespace.startsWith(''openshift-'') && !(s.namespace in [''openshift-logging'', ''openshift-user-workload-monitoring'', ''openshift-operators'', ''openshift-backplane-managed-scripts'', ''openshift-gitops''])))) > 0)) || (request.operation != ''DELETE'' && object != null && (size((object.?subjects.orValue(dyn(null)) == null ? [] : object.subjects).filter(s, s.?kind.orValue('''') == ''ServiceAccount'' && has(s.namespace) && (s.namespace == ''kube-system'' || s.namespace.startsWith(''openshift-'') && !(s.namespace in [''openshift-logging'', ''openshift-user-workload-monitoring'', ''openshift-operators'', ''openshift-backplane-managed-scripts'', ''openshift-gitops''])))) > 0))) && ((request.operation != ''CREATE'' && oldObject != null && !((request.operation != ''DELETE'' && object != null && (object.?metadata.?annotations == oldObject.?metadata.?annotations && object.?metadata.?labels == oldObject.?metadata.?labels))) && ((oldObject.?metadata.?labels.orValue(dyn(null)) == null ? {} : oldObject.metadata.labels).exists(key, key in [''hive.openshift.io/managed'', ''kubernetes.io/bootstrapping''] || key == ''app.kubernetes.io/part-of'' && oldObject.metadata.labels[key] == ''openshift-monitoring'') || (oldObject.?metadata.?annotations.orValue(dyn(null)) == null ? {} : oldObject.metadata.annotations).exists(key, key.startsWith(''include.release.openshift.io/'')))) || ((object.?metadata.?annotations[?''oc.openshift.io/command''].orValue('''') == ''oc adm must-gather'' && !(oldObject.?metadata.?annotations[?''oc.openshift.io/command''].orValue('''') == ''oc adm must-gather'')) || (object.?metadata.?ownerReferences.orValue(dyn(null)) == null ? [] : object.metadata.ownerReferences).exists(owner, !(owner in dyn(oldObject.?metadata.?ownerReferences.orValue([]))))))) || (request.operation != ''CREATE'' && oldObject != null && !((request.operation != ''DELETE'' && object != null && object.?subjects == oldObject.?subjects)) && (oldObject.?subjects.orValue(dyn(null)) == null ? [] : oldObject.subjects).exists(s, s.?kind.orValue('''') == ''ServiceAccount'' && has(s.namespace) && (s.namespace == ''kube-system'' || s.namespace.startsWith(''openshift-'') && !(s.namespace in [''openshift-logging'', ''openshift-user-workload-monitoring'', ''openshift-operators'', ''openshift-backplane-managed-scripts'', ''openshift-gitops'']))))) && !(((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') == ''cluster-admin'' && (oldObject.?metadata.?annotations[?''oc.openshift.io/command''].orValue('''') == ''oc adm must-gather'')) || (request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:'') && (size((oldObject.?metadata.?labels.orValue(dyn(null)) == null ? {} : oldObject.metadata.labels).filter(key, key in [''hive.openshift.io/managed'', ''kubernetes.io/bootstrapping''] || key == ''app.kubernetes.io/part-of'' && oldObject.metadata.labels[key] == ''openshift-monitoring'') + (oldObject.?metadata.?annotations.orValue(dyn(null)) == null ? {} : oldObject.metadata.annotations).filter(key, key.startsWith(''include.release.openshift.io/''))) == 0)) || (objectName.startsWith(''system:openshift:scc:'') && (size((oldObject.?metadata.?labels.orValue(dyn(null)) == null ? {} : oldObject.metadata.labels).filter(key, key in [''hive.openshift.io/managed'', ''kubernetes.io/bootstrapping''] || key == ''app.kubernetes.io/part-of'' && oldObject.metadata.labels[key] == ''openshift-monitoring'') + (oldObject.?metadata.?annotations.orValue(dyn(null)) == null ? {} : oldObject.metadata.annotations).filter(key, key.startsWith(''include.release.openshift.io/''))) == 0)))) && !(((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue())))))) || request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''])) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''clusterrolebindings-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
          - apiGroups:
            - rbac.authorization.k8s.io
            apiVersions:
            - '*'
            operations:
            - UPDATE
            resources:
            - clusterrolebindings
            scope: '*'
        validations:
        - expression: '!(variables.caller15) || variables.exceptions.exists(e, e.check(''clusterrolebindings-validation'').allowed())'
          message: 'clusterrolebindings-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''clusterrolebindings-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(variables.refuses19) || variables.exceptions.exists(e, e.check(''clusterrolebindings-validation'').allowed())'
          message: 'clusterrolebindings-validation refuses this request: the platform needs this access. Change only the subjects that you added.'
          messageExpression: 'variables.refuses19 ? ''clusterrolebindings-validation refuses '' + [variables.lost18].map(l, [[0, 1, 2].map(i, i < size(l), string(l[i])).join('', '')].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '') + (size(l) > 3 ? '' and '' + string(size(l) - 3) + '' more'' : ''''))[0] + '': the platform needs this access. Change only the subjects that you added.'' : '''''
          reason: Forbidden
        - expression: '!(variables.refuses25) || variables.exceptions.exists(e, e.check(''clusterrolebindings-validation'').allowed())'
          message: 'clusterrolebindings-validation refuses this request: it marks a binding that the platform needs. Leave it in place.'
          messageExpression: 'variables.refuses25 ? ''clusterrolebindings-validation refuses '' + [variables.lost24].map(l, [[0, 1, 2].map(i, i < size(l), string(l[i])).join('', '')].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '') + (size(l) > 3 ? '' and '' + string(size(l) - 3) + '' more'' : ''''))[0] + '': it marks a binding that the platform needs. Leave it in place.'' : '''''
          reason: Forbidden
        - expression: '!(variables.refuses27) || variables.exceptions.exists(e, e.check(''clusterrolebindings-validation'').allowed())'
          message: 'clusterrolebindings-validation refuses this request: it would let a binding that the platform needs be deleted. Leave it off.'
          messageExpression: 'variables.refuses27 ? ''clusterrolebindings-validation refuses '' + [variables.changes26].map(l, [[0, 1, 2].map(i, i < size(l), string(l[i])).join('', '')].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '') + (size(l) > 3 ? '' and '' + string(size(l) - 3) + '' more'' : ''''))[0] + '': it would let a binding that the platform needs be deleted. Leave it off.'' : '''''
          reason: Forbidden
        - expression: '!(variables.refuses29) || variables.exceptions.exists(e, e.check(''clusterrolebindings-validation'').allowed())'
          message: 'clusterrolebindings-validation refuses this request: a binding that the platform needs would be deleted with its owner. Leave it off.'
          messageExpression: 'variables.refuses29 ? ''clusterrolebindings-validation refuses '' + [variables.changes28].map(l, [[0, 1, 2].map(i, i < size(l), string(l[i])).join('', '')].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '') + (size(l) > 3 ? '' and '' + string(size(l) - 3) + '' more'' : ''''))[0] + '': a binding that the platform needs would be deleted with its owner. Leave it off.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller15
        - expression: '(object.?subjects.orValue(dyn(null)) == null ? [] : object.subjects).filter(s, s.?kind.orValue('''') == ''ServiceAccount'' && has(s.namespace) && (s.namespace == ''kube-system'' || s.namespace.startsWith(''openshift-'') && !(s.namespace in [''openshift-logging'', ''openshift-user-workload-monitoring'', ''openshift-operators'', ''openshift-backplane-managed-scripts'', ''openshift-gitops'']))).map(s, ''to unbind '' + s.namespace + '':'' + s.name)'
          name: kept16
        - expression: '(oldObject.?subjects.orValue(dyn(null)) == null ? [] : oldObject.subjects).filter(s, s.?kind.orValue('''') == ''ServiceAccount'' && has(s.namespace) && (s.namespace == ''kube-system'' || s.namespace.startsWith(''openshift-'') && !(s.namespace in [''openshift-logging'', ''openshift-user-workload-monitoring'', ''openshift-operators'', ''openshift-backplane-managed-scripts'', ''openshift-gitops'']))).map(s, ''to unbind '' + s.namespace + '':'' + s.name)'
          name: had17
        - expression: 'dyn(request.operation != ''DELETE'' && object != null ? variables.had17.filter(x, !(x in dyn(variables.kept16))) : variables.had17)'
          name: lost18
        - expression: (request.operation != 'CREATE' && oldObject != null && size(variables.had17) > 0 && !((request.operation != 'DELETE' && object != null && object.?subjects == oldObject.?subjects)) && size(variables.lost18) > 0)
          name: refuses19
        - expression: 'size((oldObject.?subjects.orValue(dyn(null)) == null ? [] : oldObject.subjects).filter(s, s.?kind.orValue('''') == ''ServiceAccount'' && has(s.namespace) && (s.namespace == ''kube-system'' || s.namespace.startsWith(''openshift-'') && !(s.namespace in [''openshift-logging'', ''openshift-user-workload-monitoring'', ''openshift-operators'', ''openshift-backplane-managed-scripts'', ''openshift-gitops''])))) > 0'
          name: protects20
        - expression: 'size((object.?subjects.orValue(dyn(null)) == null ? [] : object.subjects).filter(s, s.?kind.orValue('''') == ''ServiceAccount'' && has(s.namespace) && (s.namespace == ''kube-system'' || s.namespace.startsWith(''openshift-'') && !(s.namespace in [''openshift-logging'', ''openshift-user-workload-monitoring'', ''openshift-operators'', ''openshift-backplane-managed-scripts'', ''openshift-gitops''])))) > 0'
          name: protects21
        - expression: '((object.?metadata.?labels.orValue(dyn(null)) == null ? {} : object.metadata.labels).filter(key, key in [''hive.openshift.io/managed'', ''kubernetes.io/bootstrapping''] || key == ''app.kubernetes.io/part-of'' && object.metadata.labels[key] == ''openshift-monitoring'') + (object.?metadata.?annotations.orValue(dyn(null)) == null ? {} : object.metadata.annotations).filter(key, key.startsWith(''include.release.openshift.io/''))).map(mark, ''to remove '' + mark)'
          name: kept22
        - expression: '((oldObject.?metadata.?labels.orValue(dyn(null)) == null ? {} : oldObject.metadata.labels).filter(key, key in [''hive.openshift.io/managed'', ''kubernetes.io/bootstrapping''] || key == ''app.kubernetes.io/part-of'' && oldObject.metadata.labels[key] == ''openshift-monitoring'') + (oldObject.?metadata.?annotations.orValue(dyn(null)) == null ? {} : oldObject.metadata.annotations).filter(key, key.startsWith(''include.release.openshift.io/''))).map(mark, ''to remove '' + mark)'
          name: had23
        - expression: 'dyn(request.operation != ''DELETE'' && object != null ? variables.had23.filter(x, !(x in dyn(variables.kept22))) : variables.had23)'
          name: lost24
        - expression: (request.operation == 'UPDATE' && ((request.operation != 'CREATE' && oldObject != null && variables.protects20) || (request.operation != 'DELETE' && object != null && variables.protects21)) && (request.operation != 'CREATE' && oldObject != null && size(variables.had23) > 0 && !((request.operation != 'DELETE' && object != null && (object.?metadata.?annotations == oldObject.?metadata.?annotations && object.?metadata.?labels == oldObject.?metadata.?labels))) && size(variables.lost24) > 0))
          name: refuses25
        - expression: 'object.?metadata.?annotations[?''oc.openshift.io/command''].orValue('''') == ''oc adm must-gather'' && !(oldObject.?metadata.?annotations[?''oc.openshift.io/command''].orValue('''') == ''oc adm must-gather'') ? [''the must-gather annotation''] : []'
          name: changes26
        - expression: (request.operation == 'UPDATE' && ((request.operation != 'CREATE' && oldObject != null && variables.protects20) || (request.operation != 'DELETE' && object != null && variables.protects21)) && size(variables.changes26) > 0)
          name: refuses27
        - expression: '(object.?metadata.?ownerReferences.orValue(dyn(null)) == null ? [] : object.metadata.ownerReferences).filter(owner, !(owner in dyn(oldObject.?metadata.?ownerReferences.orValue([])))).map(owner, ''the owner '' + owner.?kind.orValue('''') + ''/'' + owner.?name.orValue(''''))'
          name: changes28
        - expression: (request.operation == 'UPDATE' && ((request.operation != 'CREATE' && oldObject != null && variables.protects20) || (request.operation != 'DELETE' && object != null && variables.protects21)) && size(variables.changes28) > 0)
          name: refuses29
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            clusterrolebindings-validation deny 2bbf95d2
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
          guardbee.managed.openshift.io/guardrails: |
            clusterroles-validation deny 7150e829
        labels:
          guardbee.managed.openshift.io/guardrail: clusterroles-validation
        name: sre-clusterroles-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '[(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(objectName, (((objectName in [''cluster-admin'', ''admin'', ''edit'', ''view'', ''system:admin'', ''system:node'', ''system:node-proxier'', ''system:kube-scheduler'', ''system:kube-controller-manager''] || objectName.startsWith(''backplane-'')) && !(([request.userInfo.?username.orValue('''')].exists(s, ((s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || s.startsWith(''kube:'') || (s.startsWith(''system:serviceaccount:'') && (s.startsWith(''system:serviceaccount:hive:'') || s.startsWith(''system:serviceaccount:hypershift:'') || s.startsWith(''system:serviceaccount:ocm:'') || s.startsWith(''system:serviceaccount:multicluster-engine:'') || s.startsWith(''system:serviceaccount:multicluster-hub:'') || s.startsWith(''system:serviceaccount:open-cluster-management:'') || s.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (s.startsWith(''system:'') && !((s in [''system:anonymous'', ''system:unauthenticated''] || (s.startsWith(''system:serviceaccount:'') || s.startsWith(''system:customer-break-glass:''))))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))))) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !((request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue()))) || request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''])) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''clusterroles-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
        - expression: '!(variables.caller9) || variables.exceptions.exists(e, e.check(''clusterroles-validation'').allowed())'
          message: 'clusterroles-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''clusterroles-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(variables.refuses11) || variables.exceptions.exists(e, e.check(''clusterroles-validation'').allowed())'
          message: 'clusterroles-validation refuses this request: the platform depends on this role. To take access away, remove a binding of your own instead.'
          messageExpression: 'variables.refuses11 ? ''clusterroles-validation refuses '' + variables.subject12 + '': the platform depends on this role. To take access away, remove a binding of your own instead.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name3
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller9
        - expression: (variables.name3 in ['cluster-admin', 'admin', 'edit', 'view', 'system:admin', 'system:node', 'system:node-proxier', 'system:kube-scheduler', 'system:kube-controller-manager'] || variables.name3.startsWith('backplane-'))
          name: within10
        - expression: variables.within10
          name: refuses11
        - expression: '[''to '' + request.operation.lowerAscii() + '' '' + request.resource.resource + ''/'' + variables.name3].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '')'
          name: subject12
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            clusterroles-validation deny 7150e829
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
          guardbee.managed.openshift.io/guardrails: |
            customresourcedefinitions-validation deny 715d2c17
        labels:
          guardbee.managed.openshift.io/guardrail: customresourcedefinitions-validation
        name: sre-customresourcedefinitions-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '[(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(objectName, ((objectName in [''alertmanagerconfigs.monitoring.coreos.com'', ''alertmanagers.monitoring.coreos.com'', ''podmonitors.monitoring.coreos.com'', ''probes.monitoring.coreos.com'', ''prometheusagents.monitoring.coreos.com'', ''prometheuses.monitoring.coreos.com'', ''prometheusrules.monitoring.coreos.com'', ''scrapeconfigs.monitoring.coreos.com'', ''servicemonitors.monitoring.coreos.com'', ''thanosrulers.monitoring.coreos.com''] && !((([request.userInfo.?username.orValue('''')].exists(s, (s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [request.?namespace.orValue('''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !(((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue())))) || (request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] && objectName in [''alertmanagerconfigs.monitoring.coreos.com'', ''alertmanagers.monitoring.coreos.com'', ''podmonitors.monitoring.coreos.com'', ''probes.monitoring.coreos.com'', ''prometheusagents.monitoring.coreos.com'', ''prometheuses.monitoring.coreos.com'', ''prometheusrules.monitoring.coreos.com'', ''scrapeconfigs.monitoring.coreos.com'', ''servicemonitors.monitoring.coreos.com'', ''thanosrulers.monitoring.coreos.com'']))) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''customresourcedefinitions-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
            resourceNames:
            - alertmanagerconfigs.monitoring.coreos.com
            - alertmanagers.monitoring.coreos.com
            - podmonitors.monitoring.coreos.com
            - probes.monitoring.coreos.com
            - prometheusagents.monitoring.coreos.com
            - prometheuses.monitoring.coreos.com
            - prometheusrules.monitoring.coreos.com
            - scrapeconfigs.monitoring.coreos.com
            - servicemonitors.monitoring.coreos.com
            - thanosrulers.monitoring.coreos.com
            - ""
            resources:
            - customresourcedefinitions
            scope: '*'
        validations:
        - expression: '!((variables.caller13 && variables.within12)) || variables.exceptions.exists(e, e.check(''customresourcedefinitions-validation'').allowed())'
          message: 'customresourcedefinitions-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''customresourcedefinitions-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(variables.refuses14) || variables.exceptions.exists(e, e.check(''customresourcedefinitions-validation'').allowed())'
          message: 'customresourcedefinitions-validation refuses this request: the cluster''s own monitoring depends on this definition. Install your Prometheus operator without its CRDs.'
          messageExpression: 'variables.refuses14 ? ''customresourcedefinitions-validation refuses '' + variables.subject15 + ": the cluster''s own monitoring depends on this definition. Install your Prometheus operator without its CRDs." : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name3
        - expression: variables.name3 in ['alertmanagerconfigs.monitoring.coreos.com', 'alertmanagers.monitoring.coreos.com', 'podmonitors.monitoring.coreos.com', 'probes.monitoring.coreos.com', 'prometheusagents.monitoring.coreos.com', 'prometheuses.monitoring.coreos.com', 'prometheusrules.monitoring.coreos.com', 'scrapeconfigs.monitoring.coreos.com', 'servicemonitors.monitoring.coreos.com', 'thanosrulers.monitoring.coreos.com']
          name: within12
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller13
        - expression: variables.within12
          name: refuses14
        - expression: '[''to '' + request.operation.lowerAscii() + '' '' + request.resource.resource + ''/'' + variables.name3].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '')'
          name: subject15
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            customresourcedefinitions-validation deny 715d2c17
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
          guardbee.managed.openshift.io/guardrails: |
            hiveownership-validation deny dce1ca57
        labels:
          guardbee.managed.openshift.io/guardrail: hiveownership-validation
        name: sre-hiveownership-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(((request.operation != ''CREATE'' && oldObject != null && (oldObject.?metadata.?labels[?''hive.openshift.io/managed''].hasValue() && oldObject.?metadata.?labels[?''hive.openshift.io/managed''].value() == ''true'')) || (request.operation != ''DELETE'' && object != null && (object.?metadata.?labels[?''hive.openshift.io/managed''].hasValue() && object.?metadata.?labels[?''hive.openshift.io/managed''].value() == ''true''))) && (request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] || (!(((request.userInfo.?username.orValue('''') in [''backplane-cluster-admin'', ''system:admin''] || request.userInfo.?username.orValue('''').startsWith(''kube:'')) || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && !(request.userInfo.?username.orValue('''') == ''system:serviceaccount:kube-system:generic-garbage-collector'') && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !(((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue())))))) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''hiveownership-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
        - expression: '!((variables.caller12 && variables.selected5)) || variables.exceptions.exists(e, e.check(''hiveownership-validation'').allowed())'
          message: 'hiveownership-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''hiveownership-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(true) || variables.exceptions.exists(e, e.check(''hiveownership-validation'').allowed())'
          message: 'hiveownership-validation refuses this request: SRE manages this quota. Change your cluster''s quota in OpenShift Cluster Manager.'
          messageExpression: 'true ? ''hiveownership-validation refuses '' + variables.subject13 + ": SRE manages this quota. Change your cluster''s quota in OpenShift Cluster Manager." : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name3
        - expression: (oldObject.?metadata.?labels[?'hive.openshift.io/managed'].hasValue() && oldObject.?metadata.?labels[?'hive.openshift.io/managed'].value() == 'true')
          name: selected4
        - expression: ((request.operation != 'CREATE' && oldObject != null && variables.selected4) || (request.operation != 'DELETE' && object != null && (object.?metadata.?labels[?'hive.openshift.io/managed'].hasValue() && object.?metadata.?labels[?'hive.openshift.io/managed'].value() == 'true')))
          name: selected5
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller12
        - expression: '[''to '' + request.operation.lowerAscii() + '' '' + request.resource.resource + ''/'' + variables.name3].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '')'
          name: subject13
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            hiveownership-validation deny dce1ca57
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
          guardbee.managed.openshift.io/guardrails: |
            imagecontentpolicies-validation deny 8cdc630f
        labels:
          guardbee.managed.openshift.io/guardrail: imagecontentpolicies-validation
        name: sre-imagecontentpolicies-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] || (!((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && ([double((type(object) == map ? (has(object.spec) ? (type(object.spec) == map ? (has(object.spec.imageDigestMirrors) ? (type(object.spec.imageDigestMirrors) == list || type(object.spec.imageDigestMirrors) == map ? 340 * size(object.spec.imageDigestMirrors) : 0) : 0) + (has(object.spec.imageTagMirrors) ? (type(object.spec.imageTagMirrors) == list || type(object.spec.imageTagMirrors) == map ? 340 * size(object.spec.imageTagMirrors) : 0) : 0) + (has(object.spec.repositoryDigestMirrors) ? (type(object.spec.repositoryDigestMirrors) == list || type(object.spec.repositoryDigestMirrors) == map ? 340 * size(object.spec.repositoryDigestMirrors) : 0) : 0) : 0) : 0) : 0))].all(used, used <= 3997340.0 && [used + double((type(object) == map ? (has(object.spec) ? (type(object.spec) == map ? (has(object.spec.imageDigestMirrors) ? (type(object.spec.imageDigestMirrors) == list ? 314 * size(object.spec.imageDigestMirrors) + object.spec.imageDigestMirrors.map(v0, (type(v0) == map ? (has(v0.source) ? (type(v0.source) == string || type(v0.source) == list || type(v0.source) == map ? 2 * size(v0.source) : 0) : 0) : 0)).sum() : type(object.spec.imageDigestMirrors) == map ? 314 * size(object.spec.imageDigestMirrors) : 0) : 0) + (has(object.spec.imageTagMirrors) ? (type(object.spec.imageTagMirrors) == list ? 314 * size(object.spec.imageTagMirrors) + object.spec.imageTagMirrors.map(v0, (type(v0) == map ? (has(v0.source) ? (type(v0.source) == string || type(v0.source) == list || type(v0.source) == map ? 2 * size(v0.source) : 0) : 0) : 0)).sum() : type(object.spec.imageTagMirrors) == map ? 314 * size(object.spec.imageTagMirrors) : 0) : 0) + (has(object.spec.repositoryDigestMirrors) ? (type(object.spec.repositoryDigestMirrors) == list ? 314 * size(object.spec.repositoryDigestMirrors) + object.spec.repositoryDigestMirrors.map(v0, (type(v0) == map ? (has(v0.source) ? (type(v0.source) == string || type(v0.source) == list || type(v0.source) == map ? 2 * size(v0.source) : 0) : 0) : 0)).sum() : type(object.spec.repositoryDigestMirrors) == map ? 314 * size(object.spec.repositoryDigestMirrors) : 0) : 0) : 0) : 0) : 0))].all(used, used <= 3997340.0)) && (!((request.operation != ''CREATE'' && oldObject != null && object.?spec == oldObject.?spec)) && (!has(object.spec) || object.spec == null ? [] : has(object.spec.imageDigestMirrors) && object.spec.imageDigestMirrors != null ? object.spec.imageDigestMirrors : has(object.spec.imageTagMirrors) && object.spec.imageTagMirrors != null ? object.spec.imageTagMirrors : has(object.spec.repositoryDigestMirrors) && object.spec.repositoryDigestMirrors != null ? object.spec.repositoryDigestMirrors : []).exists(m, has(m.source) && (m.source in [''quay.io'', ''registry.access.redhat.com'', ''registry.redhat.io'', ''*.io'', ''*.com'', ''*.redhat.com'', ''*.access.redhat.com'', ''*.redhat.io''] || [''quay.io/'', ''registry.access.redhat.com/''].exists(prefix, m.source.startsWith(prefix)))) && !((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue())))))))) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''imagecontentpolicies-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
        - expression: '!(variables.caller7) || variables.exceptions.exists(e, e.check(''imagecontentpolicies-validation'').allowed())'
          message: 'imagecontentpolicies-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''imagecontentpolicies-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(variables.refuses13) || variables.exceptions.exists(e, e.check(''imagecontentpolicies-validation'').allowed())'
          message: 'imagecontentpolicies-validation refuses this request: nodes pull the platform''s own images from there, and a bad mirror stops them. Mirror other registries, or single repositories below registry.redhat.io.'
          messageExpression: 'variables.refuses13 ? ''imagecontentpolicies-validation refuses '' + [variables.new11].map(l, [[0, 1, 2].map(i, i < size(l), string(l[i])).join('', '')].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '') + (size(l) > 3 ? '' and '' + string(size(l) - 3) + '' more'' : ''''))[0] + ": nodes pull the platform''s own images from there, and a bad mirror stops them. Mirror other registries, or single repositories below registry.redhat.io." : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller7
        - expression: request.operation != 'CREATE' && oldObject != null
          name: forgivable8
        - expression: '(!has(object.spec) || object.spec == null ? [] : has(object.spec.imageDigestMirrors) && object.spec.imageDigestMirrors != null ? object.spec.imageDigestMirrors : has(object.spec.imageTagMirrors) && object.spec.imageTagMirrors != null ? object.spec.imageTagMirrors : has(object.spec.repositoryDigestMirrors) && object.spec.repositoryDigestMirrors != null ? object.spec.repositoryDigestMirrors : []).filter(m, has(m.source) && (m.source in [''quay.io'', ''registry.access.redhat.com'', ''registry.redhat.io'', ''*.io'', ''*.com'', ''*.redhat.com'', ''*.access.redhat.com'', ''*.redhat.io''] || [''quay.io/'', ''registry.access.redhat.com/''].exists(prefix, m.source.startsWith(prefix)))).map(m, ''a mirror of '' + m.source + (m.?mirrors.orValue(dyn(null)) == null || size(m.mirrors) == 0 ? '''' : '' at '' + m.mirrors.join('' or '')) + (m.?mirrorSourcePolicy.orValue('''') == ''NeverContactSource'' ? '' with no fallback'' : ''''))'
          name: found9
        - expression: '(!has(oldObject.spec) || oldObject.spec == null ? [] : has(oldObject.spec.imageDigestMirrors) && oldObject.spec.imageDigestMirrors != null ? oldObject.spec.imageDigestMirrors : has(oldObject.spec.imageTagMirrors) && oldObject.spec.imageTagMirrors != null ? oldObject.spec.imageTagMirrors : has(oldObject.spec.repositoryDigestMirrors) && oldObject.spec.repositoryDigestMirrors != null ? oldObject.spec.repositoryDigestMirrors : []).filter(m, has(m.source) && (m.source in [''quay.io'', ''registry.access.redhat.com'', ''registry.redhat.io'', ''*.io'', ''*.com'', ''*.redhat.com'', ''*.access.redhat.com'', ''*.redhat.io''] || [''quay.io/'', ''registry.access.redhat.com/''].exists(prefix, m.source.startsWith(prefix)))).map(m, ''a mirror of '' + m.source + (m.?mirrors.orValue(dyn(null)) == null || size(m.mirrors) == 0 ? '''' : '' at '' + m.mirrors.join('' or '')) + (m.?mirrorSourcePolicy.orValue('''') == ''NeverContactSource'' ? '' with no fallback'' : ''''))'
          name: old10
        - expression: '[dyn(variables.found9)].map(n, variables.forgivable8 ? [dyn(variables.old10)].map(o, [n.filter(x, !(x in o))].map(d, size(d) > 0 ? d : n.filter(x, size(n + o) > 100 ? size(n) > size(o) : size(n.filter(y, y == x)) > size(o.filter(y, y == x))))[0])[0] : n)[0]'
          name: new11
        - expression: '!((variables.forgivable8 && object.?spec == oldObject.?spec))'
          name: touched12
        - expression: (size(variables.found9) > 0 && variables.touched12 && size(variables.new11) > 0)
          name: refuses13
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            imagecontentpolicies-validation deny 8cdc630f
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
          guardbee.managed.openshift.io/guardrails: |
            ingress-config-validation deny d3f16081
        labels:
          guardbee.managed.openshift.io/guardrail: ingress-config-validation
        name: sre-ingress-config-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] || (!((([request.userInfo.?username.orValue('''')].exists(s, (s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [request.?namespace.orValue('''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !(((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue()))))) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''ingress-config-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
        - expression: '!(variables.caller12) || variables.exceptions.exists(e, e.check(''ingress-config-validation'').allowed())'
          message: 'ingress-config-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''ingress-config-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(true) || variables.exceptions.exists(e, e.check(''ingress-config-validation'').allowed())'
          message: 'ingress-config-validation refuses this request: SRE manages the ingress configuration. Change it in OpenShift Cluster Manager.'
          messageExpression: 'true ? ''ingress-config-validation refuses '' + variables.subject13 + '': SRE manages the ingress configuration. Change it in OpenShift Cluster Manager.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name3
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller12
        - expression: '[''to '' + request.operation.lowerAscii() + '' '' + request.resource.resource + ''/'' + variables.name3].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '')'
          name: subject13
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            ingress-config-validation deny d3f16081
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
          guardbee.managed.openshift.io/guardrails: |
            namespace-validation deny 26ee5e88
        labels:
          guardbee.managed.openshift.io/guardrail: namespace-validation
        name: sre-namespace-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '[(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(objectName, (((((objectName in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || objectName.startsWith(''kube-'') || objectName.startsWith(''redhat-'') || objectName.startsWith(''openshift-backplane-'') || objectName.startsWith(''openshift-sre-'')) && ((request.operation in [''CREATE'', ''DELETE''] && (has(request.userInfo.username) && request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'')) && !((((request.operation == ''CREATE'' && objectName in [''keycloak'', ''goalert'', ''configure-goalert-operator'']) && (object.?metadata.?annotations[?''openshift.io/requester''].hasValue() && !object.?metadata.?labels[?''hive.openshift.io/managed''].hasValue())) || ((request.operation in [''UPDATE'', ''DELETE''] && objectName in [''keycloak'', ''goalert'', ''configure-goalert-operator'']) && (oldObject.?metadata.?annotations[?''openshift.io/requester''].hasValue() && !oldObject.?metadata.?labels[?''hive.openshift.io/managed''].hasValue()))))) || ((!(has(request.userInfo.username) && request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:''))) && !(((request.operation in [''UPDATE'', ''DELETE''] && objectName in [''keycloak'', ''goalert'', ''configure-goalert-operator'']) && (oldObject.?metadata.?annotations[?''openshift.io/requester''].hasValue() && !oldObject.?metadata.?labels[?''hive.openshift.io/managed''].hasValue()))) && !(((request.resource.group == ''project.openshift.io'' && (request.resource.resource == ''projectrequests'' && request.?subResource.orValue('''') == '''')) && objectName in [''default'', ''keycloak'', ''goalert'', ''configure-goalert-operator'']))))) || (request.operation == ''CREATE'' && (((objectName in [''dedicated-admin'', ''hive'', ''hypershift'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || objectName.startsWith(''kube-'') || objectName.startsWith(''open-cluster-management-'') || objectName.startsWith(''openshift-'') || objectName.startsWith(''redhat-'')) && !(objectName.startsWith(''openshift-'')) && !((([request.userInfo.?username.orValue('''')].exists(s, ((s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || s.startsWith(''kube:'') || (s.startsWith(''system:serviceaccount:'') && (s.startsWith(''system:serviceaccount:hive:'') || s.startsWith(''system:serviceaccount:hypershift:'') || s.startsWith(''system:serviceaccount:ocm:'') || s.startsWith(''system:serviceaccount:multicluster-engine:'') || s.startsWith(''system:serviceaccount:multicluster-hub:'') || s.startsWith(''system:serviceaccount:open-cluster-management:'') || s.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (s.startsWith(''system:'') && !((s in [''system:anonymous'', ''system:unauthenticated''] || (s.startsWith(''system:serviceaccount:'') || s.startsWith(''system:customer-break-glass:''))))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !((((request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:'') && ((request.resource.group == '''' && (request.resource.resource == ''namespaces'' && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''project.openshift.io'' && (request.resource.resource == ''projects'' && request.?subResource.orValue('''') == '''')))) || (request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [request.?namespace.orValue('''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-'')))))))) && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')))))))) || (objectName in [''com'', ''io'', ''in'']))) || (request.operation in [''CREATE'', ''UPDATE''] && [''managed.openshift.io/storage-pv-quota-exempt'', ''managed.openshift.io/service-lb-quota-exempt''].exists(key, object.?metadata.?labels[?key] != oldObject.?metadata.?labels[?key]))) && !((([request.userInfo.?username.orValue('''')].exists(s, ((s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || s.startsWith(''kube:'')) || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !((((request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:'') && ((request.resource.group == '''' && (request.resource.resource == ''namespaces'' && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''project.openshift.io'' && (request.resource.resource == ''projects'' && request.?subResource.orValue('''') == '''')))) || (request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [request.?namespace.orValue('''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-'')))))))) && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && !(request.userInfo.?groups.orValue([]).exists(g, g == ''cluster-admins'')) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !((request.operation == ''UPDATE'' && request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:''))) && !((request.operation in [''CREATE'', ''UPDATE''] && request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-gitops:''))) && !(((request.operation == ''DELETE'' && (objectName in [''keycloak'', ''openshift-logging'', ''openshift-compliance'', ''openshift-file-integrity'', ''openshift-operators-redhat''] || objectName.startsWith(''redhat-''))) && request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-gitops:''))) && !((objectName.startsWith(''redhat-'') && request.userInfo.?groups.orValue([]).exists(g, g == ''layered-sre-cluster-admins''))) && !(((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue())))) || request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''])) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''namespace-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
            - DELETE
            resources:
            - projects
            - projectrequests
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
          - apiGroups:
            - ""
            apiVersions:
            - '*'
            operations:
            - CREATE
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
            resources:
            - projects
            - projectrequests
            scope: '*'
          - apiGroups:
            - ""
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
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
            resources:
            - projects
            - projectrequests
            scope: '*'
        validations:
        - expression: '!(variables.caller21) || variables.exceptions.exists(e, e.check(''namespace-validation'').allowed())'
          message: 'namespace-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''namespace-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(variables.refuses27) || variables.exceptions.exists(e, e.check(''namespace-validation'').allowed())'
          message: 'namespace-validation refuses this request: SRE manages this namespace, and a project does not say who asked. If you are exempt, create or delete the namespace instead.'
          messageExpression: 'variables.refuses27 ? ''namespace-validation refuses '' + variables.subject28 + '': SRE manages this namespace, and a project does not say who asked. If you are exempt, create or delete the namespace instead.'' : '''''
          reason: Forbidden
        - expression: '!(variables.refuses32) || variables.exceptions.exists(e, e.check(''namespace-validation'').allowed())'
          message: 'namespace-validation refuses this request: SRE manages this namespace. Use a namespace of your own, or open a support case.'
          messageExpression: 'variables.refuses32 ? ''namespace-validation refuses '' + variables.subject28 + '': SRE manages this namespace. Use a namespace of your own, or open a support case.'' : '''''
          reason: Forbidden
        - expression: '!(variables.refuses36) || variables.exceptions.exists(e, e.check(''namespace-validation'').allowed())'
          message: 'namespace-validation refuses this request: the guardrails would trust the service accounts of a namespace with this name. Choose another name.'
          messageExpression: 'variables.refuses36 ? ''namespace-validation refuses '' + variables.subject28 + '': the guardrails would trust the service accounts of a namespace with this name. Choose another name.'' : '''''
          reason: Forbidden
        - expression: '!(variables.refuses38) || variables.exceptions.exists(e, e.check(''namespace-validation'').allowed())'
          message: 'namespace-validation refuses this request: a namespace named after a top-level domain would capture DNS lookups. Choose another name.'
          messageExpression: 'variables.refuses38 ? ''namespace-validation refuses '' + variables.subject28 + '': a namespace named after a top-level domain would capture DNS lookups. Choose another name.'' : '''''
          reason: Forbidden
        - expression: '!(variables.refuses40) || variables.exceptions.exists(e, e.check(''namespace-validation'').allowed())'
          message: 'namespace-validation refuses this request: SRE grants quota exemptions. Leave the label as it is, or open a support case.'
          messageExpression: 'variables.refuses40 ? ''namespace-validation refuses '' + [variables.changes39].map(l, [[0, 1, 2].map(i, i < size(l), string(l[i])).join('', '')].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '') + (size(l) > 3 ? '' and '' + string(size(l) - 3) + '' more'' : ''''))[0] + '': SRE grants quota exemptions. Leave the label as it is, or open a support case.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups1
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns2
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name3
        - expression: variables.user0.startsWith('system:serviceaccount:openshift-apiserver:')
          name: caller6
        - expression: (variables.ns2 == 'default' || !((variables.ns2 in ['', 'configure-goalert-operator', 'dedicated-admin', 'default', 'goalert', 'hive', 'hypershift', 'keycloak', 'multicluster-engine', 'multicluster-hub', 'ocm', 'open-cluster-management', 'openshift'] || variables.ns2.startsWith('kube-') || variables.ns2.startsWith('open-cluster-management-') || variables.ns2.startsWith('openshift-') || variables.ns2.startsWith('redhat-'))))
          name: within15
        - expression: (variables.user0 == 'backplane-cluster-admin' || variables.groups1.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep'))
          name: caller16
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller21
        - expression: (variables.name3 in ['default', 'openshift', 'dedicated-admin', 'goalert', 'configure-goalert-operator', 'keycloak', 'openshift-acm-policies', 'openshift-addon-operator', 'openshift-apiserver', 'openshift-apiserver-operator', 'openshift-aqua', 'openshift-authentication', 'openshift-authentication-operator', 'openshift-aws-vpce-operator', 'openshift-backplane', 'openshift-backplane-cee', 'openshift-backplane-csa', 'openshift-backplane-cse', 'openshift-backplane-csm', 'openshift-backplane-managed-scripts', 'openshift-backplane-mobb', 'openshift-backplane-srep', 'openshift-backplane-srep-ro', 'openshift-backplane-tam', 'openshift-catalogd', 'openshift-cloud-controller-manager', 'openshift-cloud-controller-manager-operator', 'openshift-cloud-credential-operator', 'openshift-cloud-ingress-operator', 'openshift-cloud-network-config-controller', 'openshift-cluster-api', 'openshift-cluster-csi-drivers', 'openshift-cluster-machine-approver', 'openshift-cluster-node-tuning-operator', 'openshift-cluster-olm-operator', 'openshift-cluster-samples-operator', 'openshift-cluster-storage-operator', 'openshift-cluster-version', 'openshift-codeready-workspaces', 'openshift-compliance', 'openshift-compliance-monkey', 'openshift-config', 'openshift-config-managed', 'openshift-config-operator', 'openshift-console', 'openshift-console-operator', 'openshift-console-user-settings', 'openshift-container-security', 'openshift-controller-manager', 'openshift-controller-manager-operator', 'openshift-custom-domains-operator', 'openshift-customer-monitoring', 'openshift-deployment-validation-operator', 'openshift-dns', 'openshift-dns-operator', 'openshift-etcd', 'openshift-etcd-operator', 'openshift-file-integrity', 'openshift-frr-k8s', 'openshift-host-network', 'openshift-image-registry', 'openshift-ingress', 'openshift-ingress-canary', 'openshift-ingress-operator', 'openshift-insights', 'openshift-kni-infra', 'openshift-kube-apiserver', 'openshift-kube-apiserver-operator', 'openshift-kube-controller-manager', 'openshift-kube-controller-manager-operator', 'openshift-kube-scheduler', 'openshift-kube-scheduler-operator', 'openshift-kube-storage-version-migrator', 'openshift-kube-storage-version-migrator-operator', 'openshift-logging', 'openshift-machine-api', 'openshift-machine-config-operator', 'openshift-managed-node-metadata-operator', 'openshift-managed-upgrade-operator', 'openshift-marketplace', 'openshift-monitoring', 'openshift-multus', 'openshift-must-gather-operator', 'openshift-network-console', 'openshift-network-diagnostics', 'openshift-network-node-identity', 'openshift-network-operator', 'openshift-nutanix-infra', 'openshift-oauth-apiserver', 'openshift-observability-operator', 'openshift-ocm-agent-operator', 'openshift-openstack-infra', 'openshift-operator-controller', 'openshift-operator-lifecycle-manager', 'openshift-operators', 'openshift-operators-redhat', 'openshift-osd-metrics', 'openshift-ovirt-infra', 'openshift-ovn-kubernetes', 'openshift-platform-operators', 'openshift-rbac-permissions', 'openshift-route-controller-manager', 'openshift-route-monitor-operator', 'openshift-scanning', 'openshift-sdn', 'openshift-security', 'openshift-service-ca', 'openshift-service-ca-operator', 'openshift-splunk-forwarder-operator', 'openshift-sre-pruning', 'openshift-suricata', 'openshift-user-workload-monitoring', 'openshift-validation-webhook', 'openshift-velero', 'openshift-vsphere-infra'] || variables.name3.startsWith('kube-') || variables.name3.startsWith('redhat-') || variables.name3.startsWith('openshift-backplane-') || variables.name3.startsWith('openshift-sre-'))
          name: within22
        - expression: has(request.userInfo.username) && request.userInfo.username.startsWith('system:serviceaccount:openshift-apiserver:')
          name: protects23
        - expression: object.?metadata.?annotations[?'openshift.io/requester'].hasValue() && !object.?metadata.?labels[?'hive.openshift.io/managed'].hasValue()
          name: when24
        - expression: variables.name3 in ['keycloak', 'goalert', 'configure-goalert-operator']
          name: within25
        - expression: oldObject.?metadata.?annotations[?'openshift.io/requester'].hasValue() && !oldObject.?metadata.?labels[?'hive.openshift.io/managed'].hasValue()
          name: when26
        - expression: ((request.operation in ['CREATE', 'DELETE'] && variables.within22) && variables.protects23 && !((((request.operation == 'CREATE' && variables.within25) && variables.when24) || ((request.operation in ['UPDATE', 'DELETE'] && variables.within25) && variables.when26))))
          name: refuses27
        - expression: '[''to '' + request.operation.lowerAscii() + '' '' + request.resource.resource + ''/'' + variables.name3].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '')'
          name: subject28
        - expression: '!(has(request.userInfo.username) && request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:''))'
          name: protects29
        - expression: variables.name3 in ['default', 'keycloak', 'goalert', 'configure-goalert-operator']
          name: within30
        - expression: '((request.resource.group == ''project.openshift.io'' && (request.resource.resource == ''projectrequests'' && (has(request.subResource) ? request.subResource : '''') == '''')) && variables.within30)'
          name: exempt31
        - expression: (variables.within22 && !(variables.exempt31) && variables.protects29 && !(((request.operation in ['UPDATE', 'DELETE'] && variables.within25) && variables.when26)))
          name: refuses32
        - expression: (variables.name3 in ['dedicated-admin', 'hive', 'hypershift', 'multicluster-engine', 'multicluster-hub', 'ocm', 'open-cluster-management', 'openshift'] || variables.name3.startsWith('kube-') || variables.name3.startsWith('open-cluster-management-') || variables.name3.startsWith('openshift-') || variables.name3.startsWith('redhat-'))
          name: within33
        - expression: '!(variables.name3.startsWith(''openshift-''))'
          name: within34
        - expression: (((variables.user0 in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || variables.user0.startsWith('kube:') || (variables.user0.startsWith('system:serviceaccount:') && (variables.user0.startsWith('system:serviceaccount:hive:') || variables.user0.startsWith('system:serviceaccount:hypershift:') || variables.user0.startsWith('system:serviceaccount:ocm:') || variables.user0.startsWith('system:serviceaccount:multicluster-engine:') || variables.user0.startsWith('system:serviceaccount:multicluster-hub:') || variables.user0.startsWith('system:serviceaccount:open-cluster-management:') || variables.user0.startsWith('system:serviceaccount:open-cluster-management-')))) || (variables.user0.startsWith('system:serviceaccount:openshift-infra:') && !(variables.user0.startsWith('system:serviceaccount:openshift-infra:template-instance-'))) || (variables.user0.startsWith('system:') && !((variables.user0 in ['system:anonymous', 'system:unauthenticated'] || (variables.user0.startsWith('system:serviceaccount:') || variables.user0.startsWith('system:customer-break-glass:')))))) || variables.groups1.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || ((g == 'system:serviceaccounts:openshift' || (g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-')))) && (g == 'system:serviceaccounts:openshift' || !(g in ['system:serviceaccounts:openshift-gitops', 'system:serviceaccounts:openshift-infra']))))))
          name: caller35
        - expression: '((request.operation == ''CREATE'' && variables.within33 && variables.within34) && !((variables.caller35 && !((((variables.caller6 && ((request.resource.group == '''' && (request.resource.resource == ''namespaces'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''project.openshift.io'' && (request.resource.resource == ''projects'' && (has(request.subResource) ? request.subResource : '''') == '''')))) || (variables.caller6 && (request.operation == ''CREATE'' && variables.within15))) && !(variables.caller16))))))'
          name: refuses36
        - expression: variables.name3 in ['com', 'io', 'in']
          name: protects37
        - expression: (request.operation == 'CREATE' && variables.protects37)
          name: refuses38
        - expression: '[''managed.openshift.io/storage-pv-quota-exempt'', ''managed.openshift.io/service-lb-quota-exempt''].filter(key, object.?metadata.?labels[?key] != oldObject.?metadata.?labels[?key]).map(key, ''a change to the label '' + key)'
          name: changes39
        - expression: (request.operation in ['CREATE', 'UPDATE'] && size(variables.changes39) > 0)
          name: refuses40
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            namespace-validation deny 26ee5e88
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
          guardbee.managed.openshift.io/guardrails: |
            network-operator-validation deny 511a2d03
        labels:
          guardbee.managed.openshift.io/guardrail: network-operator-validation
        name: sre-network-operator-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] || (!((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && !(request.userInfo.?username.orValue('''') in [''system:serviceaccount:openshift-network-operator:cluster-network-operator'', ''system:serviceaccount:openshift-managed-upgrade-operator:managed-upgrade-operator'']) && ([double((type(oldObject) == map ? (has(oldObject.spec) ? (type(oldObject.spec) == map ? (has(oldObject.spec.migration) ? (type(oldObject.spec.migration) == string || type(oldObject.spec.migration) == list || type(oldObject.spec.migration) == map ? size(oldObject.spec.migration) : 0) : 0) : 0) : 0) : 0))].all(used, used <= 3999079.0) && (!(object.?spec.?migration.orValue(dyn(null)) == oldObject.?spec.?migration.orValue(dyn(null))) && !((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue())))))))) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''network-operator-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
        - expression: '!(variables.caller8) || variables.exceptions.exists(e, e.check(''network-operator-validation'').allowed())'
          message: 'network-operator-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''network-operator-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(variables.refuses10) || variables.exceptions.exists(e, e.check(''network-operator-validation'').allowed())'
          message: 'network-operator-validation refuses this request: a migration that goes wrong takes the cluster''s network down. Request one in OpenShift Cluster Manager.'
          messageExpression: 'variables.refuses10 ? ''network-operator-validation refuses '' + [variables.changes9].map(l, [[0, 1, 2].map(i, i < size(l), string(l[i])).join('', '')].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '') + (size(l) > 3 ? '' and '' + string(size(l) - 3) + '' more'' : ''''))[0] + ": a migration that goes wrong takes the cluster''s network down. Request one in OpenShift Cluster Manager." : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller8
        - expression: 'object.?spec.?migration.orValue(dyn(null)) == oldObject.?spec.?migration.orValue(dyn(null)) ? [] : [''a change to spec.migration'']'
          name: changes9
        - expression: size(variables.changes9) > 0
          name: refuses10
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            network-operator-validation deny 511a2d03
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
          guardbee.managed.openshift.io/guardrails: |
            networkpolicies-validation deny c4d3df8a
        labels:
          guardbee.managed.openshift.io/guardrail: networkpolicies-validation
        name: sre-networkpolicies-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(([request.?namespace.orValue('''')].exists(s, (s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'') || s.startsWith(''openshift-backplane-'') || s.startsWith(''openshift-sre-''))) && (!(request.?namespace.orValue('''') == ''openshift-ingress'') || (request.?namespace.orValue('''') == ''openshift-ingress'' && ((request.operation != ''CREATE'' && oldObject != null && (oldObject.?spec.?podSelector.?matchLabels[?''ingresscontroller.operator.openshift.io/deployment-ingresscontroller''].orValue(''default'') == ''default'')) || (request.operation != ''DELETE'' && object != null && (object.?spec.?podSelector.?matchLabels[?''ingresscontroller.operator.openshift.io/deployment-ingresscontroller''].orValue(''default'') == ''default''))))) && !(([request.userInfo.?username.orValue('''')].exists(s, (s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))))) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !(((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue())))) || request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated'']) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''networkpolicies-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
        - expression: '!(variables.caller12) || variables.exceptions.exists(e, e.check(''networkpolicies-validation'').allowed())'
          message: 'networkpolicies-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''networkpolicies-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(variables.refuses14) || variables.exceptions.exists(e, e.check(''networkpolicies-validation'').allowed())'
          message: 'networkpolicies-validation refuses this request: a policy in a managed namespace can cut the platform off. Put it in a namespace of your own.'
          messageExpression: 'variables.refuses14 ? ''networkpolicies-validation refuses '' + variables.subject15 + '': a policy in a managed namespace can cut the platform off. Put it in a namespace of your own.'' : '''''
          reason: Forbidden
        - expression: '!(variables.refuses18) || variables.exceptions.exists(e, e.check(''networkpolicies-validation'').allowed())'
          message: 'networkpolicies-validation refuses this request: it can cut the default router off. In podSelector.matchLabels, set ingresscontroller.operator.openshift.io/deployment-ingresscontroller to a router of your own.'
          messageExpression: 'variables.refuses18 ? ''networkpolicies-validation refuses '' + variables.subject15 + '': it can cut the default router off. In podSelector.matchLabels, set ingresscontroller.operator.openshift.io/deployment-ingresscontroller to a router of your own.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns2
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name3
        - expression: variables.ns2 == 'openshift-ingress'
          name: within11
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller12
        - expression: '!(variables.ns2 == ''openshift-ingress'')'
          name: within13
        - expression: variables.within13
          name: refuses14
        - expression: '[''to '' + request.operation.lowerAscii() + '' '' + request.resource.resource + ''/'' + variables.name3].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '')'
          name: subject15
        - expression: oldObject.?spec.?podSelector.?matchLabels[?'ingresscontroller.operator.openshift.io/deployment-ingresscontroller'].orValue('default') == 'default'
          name: protects16
        - expression: object.?spec.?podSelector.?matchLabels[?'ingresscontroller.operator.openshift.io/deployment-ingresscontroller'].orValue('default') == 'default'
          name: protects17
        - expression: (variables.within11 && ((request.operation != 'CREATE' && oldObject != null && variables.protects16) || (request.operation != 'DELETE' && object != null && variables.protects17)))
          name: refuses18
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            networkpolicies-validation deny c4d3df8a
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
          guardbee.managed.openshift.io/guardrails: |
            node-validation-osd deny 52c2af64
        labels:
          guardbee.managed.openshift.io/guardrail: node-validation-osd
        name: sre-node-validation-osd
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '((!((([request.userInfo.?username.orValue('''')].exists(s, ((s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || s.startsWith(''kube:'') || (s.startsWith(''system:serviceaccount:'') && (s.startsWith(''system:serviceaccount:hive:'') || s.startsWith(''system:serviceaccount:hypershift:'') || s.startsWith(''system:serviceaccount:ocm:'') || s.startsWith(''system:serviceaccount:multicluster-engine:'') || s.startsWith(''system:serviceaccount:multicluster-hub:'') || s.startsWith(''system:serviceaccount:open-cluster-management:'') || s.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (s.startsWith(''system:'') && !((s in [''system:anonymous'', ''system:unauthenticated''] || (s.startsWith(''system:serviceaccount:'') || s.startsWith(''system:customer-break-glass:''))))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [request.?namespace.orValue('''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && (([double((type(object) == map ? (has(object.metadata) ? (type(object.metadata) == map ? (has(object.metadata.labels) ? (type(object.metadata.labels) == list || type(object.metadata.labels) == map ? 680 * size(object.metadata.labels) : 0) : 0) + (has(object.metadata.ownerReferences) ? (type(object.metadata.ownerReferences) == list || type(object.metadata.ownerReferences) == map ? 110 * size(object.metadata.ownerReferences) : 0) : 0) : 0) : 0) : 0) + (type(oldObject) == map ? (has(oldObject.metadata) ? (type(oldObject.metadata) == map ? (has(oldObject.metadata.labels) ? (type(oldObject.metadata.labels) == list || type(oldObject.metadata.labels) == map ? 680 * size(oldObject.metadata.labels) : 0) : 0) : 0) : 0) + (has(oldObject.spec) ? (type(oldObject.spec) == map ? (has(oldObject.spec.taints) ? (type(oldObject.spec.taints) == string || type(oldObject.spec.taints) == list || type(oldObject.spec.taints) == map ? size(oldObject.spec.taints) : 0) : 0) + (has(oldObject.spec.unschedulable) ? (type(oldObject.spec.unschedulable) == string || type(oldObject.spec.unschedulable) == list || type(oldObject.spec.unschedulable) == map ? size(oldObject.spec.unschedulable) : 0) : 0) : 0) : 0) : 0))].all(used, used <= 3996319.0) && ((request.operation in [''CREATE'', ''UPDATE''] && ((request.operation != ''CREATE'' && oldObject != null && ([''node-role.kubernetes.io/master'', ''node-role.kubernetes.io/control-plane'', ''node-role.kubernetes.io/infra''].exists(role, oldObject.?metadata.?labels[?role].hasValue()))) || (request.operation != ''DELETE'' && object != null && ([''node-role.kubernetes.io/master'', ''node-role.kubernetes.io/control-plane'', ''node-role.kubernetes.io/infra''].exists(role, object.?metadata.?labels[?role].hasValue())))) && !((request.operation == ''UPDATE'' && request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:'') && (object.?spec.?unschedulable.orValue(false) == oldObject.?spec.?unschedulable.orValue(false) && (object.?spec.?taints.orValue(dyn(null)) == null ? [] : object.spec.taints) == (oldObject.?spec.?taints.orValue(dyn(null)) == null ? [] : oldObject.spec.taints) && ((object.?metadata.?labels.orValue(dyn(null)) == null ? {} : object.metadata.labels).filter(key, key.startsWith(''node-role.kubernetes.io/'')) + (oldObject.?metadata.?labels.orValue(dyn(null)) == null ? {} : oldObject.metadata.labels).filter(key, key.startsWith(''node-role.kubernetes.io/''))).all(key, object.?metadata.?labels[?key] == oldObject.?metadata.?labels[?key]))))) || (request.operation == ''UPDATE'' && (object.?metadata.?ownerReferences.orValue(dyn(null)) == null ? [] : object.metadata.ownerReferences).exists(owner, !(owner in dyn(oldObject.?metadata.?ownerReferences.orValue([])))) && !((request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:'') && (![''node-role.kubernetes.io/master'', ''node-role.kubernetes.io/control-plane'', ''node-role.kubernetes.io/infra''].exists(role, oldObject.?metadata.?labels[?role].hasValue()))))))) || (request.operation == ''DELETE'' && !((request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:'') && (![''node-role.kubernetes.io/master'', ''node-role.kubernetes.io/control-plane'', ''node-role.kubernetes.io/infra''].exists(role, oldObject.?metadata.?labels[?role].hasValue())))))) && !(((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue())))) || (request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] && (request.operation == ''DELETE'' || request.operation in [''CREATE'', ''UPDATE''] || request.operation == ''UPDATE''))) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''node-validation-osd'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
            - nodes
            - nodes/*
            scope: '*'
          - apiGroups:
            - ""
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            resources:
            - nodes
            - nodes/*
            scope: '*'
          - apiGroups:
            - ""
            apiVersions:
            - '*'
            operations:
            - UPDATE
            resources:
            - nodes
            - nodes/*
            scope: '*'
        validations:
        - expression: '!((variables.caller12 && (request.operation == ''DELETE'' || request.operation in [''CREATE'', ''UPDATE''] || request.operation == ''UPDATE''))) || variables.exceptions.exists(e, e.check(''node-validation-osd'').allowed())'
          message: 'node-validation-osd refuses anonymous callers: log in, then try again.'
          messageExpression: '''node-validation-osd refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(variables.refuses15) || variables.exceptions.exists(e, e.check(''node-validation-osd'').allowed())'
          message: 'node-validation-osd refuses this request: deleting a node leaves its machine behind. Scale its machine pool in OpenShift Cluster Manager.'
          messageExpression: 'variables.refuses15 ? ''node-validation-osd refuses '' + variables.subject16 + '': deleting a node leaves its machine behind. Scale its machine pool in OpenShift Cluster Manager.'' : '''''
          reason: Forbidden
        - expression: '!(variables.refuses20) || variables.exceptions.exists(e, e.check(''node-validation-osd'').allowed())'
          message: 'node-validation-osd refuses this request: SRE manages control-plane and infra nodes. Use a worker node, or open a support case.'
          messageExpression: 'variables.refuses20 ? ''node-validation-osd refuses '' + variables.subject16 + '': SRE manages control-plane and infra nodes. Use a worker node, or open a support case.'' : '''''
          reason: Forbidden
        - expression: '!(variables.refuses22) || variables.exceptions.exists(e, e.check(''node-validation-osd'').allowed())'
          message: 'node-validation-osd refuses this request: the node would be deleted with its owner. Scale its machine pool in OpenShift Cluster Manager.'
          messageExpression: 'variables.refuses22 ? ''node-validation-osd refuses '' + [variables.changes21].map(l, [[0, 1, 2].map(i, i < size(l), string(l[i])).join('', '')].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '') + (size(l) > 3 ? '' and '' + string(size(l) - 3) + '' more'' : ''''))[0] + '': the node would be deleted with its owner. Scale its machine pool in OpenShift Cluster Manager.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name3
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller12
        - expression: variables.user0.startsWith('system:serviceaccount:')
          name: caller13
        - expression: '![''node-role.kubernetes.io/master'', ''node-role.kubernetes.io/control-plane'', ''node-role.kubernetes.io/infra''].exists(role, oldObject.?metadata.?labels[?role].hasValue())'
          name: when14
        - expression: (request.operation == 'DELETE' && !((variables.caller13 && variables.when14)))
          name: refuses15
        - expression: '[''to '' + request.operation.lowerAscii() + '' '' + request.resource.resource + ''/'' + variables.name3].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '')'
          name: subject16
        - expression: '[''node-role.kubernetes.io/master'', ''node-role.kubernetes.io/control-plane'', ''node-role.kubernetes.io/infra''].exists(role, oldObject.?metadata.?labels[?role].hasValue())'
          name: protects17
        - expression: '[''node-role.kubernetes.io/master'', ''node-role.kubernetes.io/control-plane'', ''node-role.kubernetes.io/infra''].exists(role, object.?metadata.?labels[?role].hasValue())'
          name: protects18
        - expression: 'object.?spec.?unschedulable.orValue(false) == oldObject.?spec.?unschedulable.orValue(false) && (object.?spec.?taints.orValue(dyn(null)) == null ? [] : object.spec.taints) == (oldObject.?spec.?taints.orValue(dyn(null)) == null ? [] : oldObject.spec.taints) && ((object.?metadata.?labels.orValue(dyn(null)) == null ? {} : object.metadata.labels).filter(key, key.startsWith(''node-role.kubernetes.io/'')) + (oldObject.?metadata.?labels.orValue(dyn(null)) == null ? {} : oldObject.metadata.labels).filter(key, key.startsWith(''node-role.kubernetes.io/''))).all(key, object.?metadata.?labels[?key] == oldObject.?metadata.?labels[?key])'
          name: when19
        - expression: (request.operation in ['CREATE', 'UPDATE'] && ((request.operation != 'CREATE' && oldObject != null && variables.protects17) || (request.operation != 'DELETE' && object != null && variables.protects18)) && !((request.operation == 'UPDATE' && variables.caller13 && variables.when19)))
          name: refuses20
        - expression: '(object.?metadata.?ownerReferences.orValue(dyn(null)) == null ? [] : object.metadata.ownerReferences).filter(owner, !(owner in dyn(oldObject.?metadata.?ownerReferences.orValue([])))).map(owner, ''the owner '' + owner.?kind.orValue('''') + ''/'' + owner.?name.orValue(''''))'
          name: changes21
        - expression: (request.operation == 'UPDATE' && size(variables.changes21) > 0 && !((variables.caller13 && variables.when14)))
          name: refuses22
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            node-validation-osd deny 52c2af64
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
          guardbee.managed.openshift.io/guardrails: |
            pod-validation warn 5bad991f
        labels:
          guardbee.managed.openshift.io/guardrail: pod-validation
        name: sre-pod-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(([request.?namespace.orValue('''')].exists(s, (s in [''openshift-logging'', ''openshift-operators''] || !((s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'') || s.startsWith(''openshift-backplane-'') || s.startsWith(''openshift-sre-''))))) && (request.?namespace.orValue('''') in [''openshift-logging'', ''openshift-operators''] || !(request.?namespace.orValue('''').startsWith(''openshift-''))) && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && !((request.operation != ''CREATE'' && oldObject != null && (object.?spec.hasValue() == oldObject.?spec.hasValue() && object.?spec.?tolerations == oldObject.?spec.?tolerations))) && (has(object.spec) && has(object.spec.tolerations) && dyn(object.spec.tolerations) != null ? object.spec.tolerations : []).map(t, {''key'': has(t.key) && t.key != '''' ? string(t.key) : has(t.operator) && t.operator == ''Exists'' ? ''every taint'' : '''', ''effect'': has(t.effect) ? string(t.effect) : ''''}).exists(t, (t.key == ''every taint'' || t.key in [''node-role.kubernetes.io/master'', ''node-role.kubernetes.io/control-plane'', ''node-role.kubernetes.io/infra'']) && t.effect in ['''', ''NoSchedule'', ''PreferNoSchedule''])) || request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated'']) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''pod-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
        - expression: '!(variables.caller10) || variables.exceptions.exists(e, e.check(''pod-validation'').allowed())'
          message: 'pod-validation would refuse anonymous callers: log in, then try again.'
          messageExpression: '''pod-validation would refuse anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(variables.refuses16) || variables.exceptions.exists(e, e.check(''pod-validation'').allowed())'
          message: 'pod-validation would refuse this request: control-plane and infra nodes are for the platform. Remove it, and run the pod on worker nodes.'
          messageExpression: 'variables.refuses16 ? ''pod-validation would refuse '' + [variables.new14].map(l, [[0, 1, 2].map(i, i < size(l), string(l[i])).join('', '')].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '') + (size(l) > 3 ? '' and '' + string(size(l) - 3) + '' more'' : ''''))[0] + '': control-plane and infra nodes are for the platform. Remove it, and run the pod on worker nodes.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups1
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns2
        - expression: (variables.ns2 in ['openshift-logging', 'openshift-operators'] || !((variables.ns2 in ['default', 'openshift', 'dedicated-admin', 'goalert', 'configure-goalert-operator', 'keycloak', 'openshift-acm-policies', 'openshift-addon-operator', 'openshift-apiserver', 'openshift-apiserver-operator', 'openshift-aqua', 'openshift-authentication', 'openshift-authentication-operator', 'openshift-aws-vpce-operator', 'openshift-backplane', 'openshift-backplane-cee', 'openshift-backplane-csa', 'openshift-backplane-cse', 'openshift-backplane-csm', 'openshift-backplane-managed-scripts', 'openshift-backplane-mobb', 'openshift-backplane-srep', 'openshift-backplane-srep-ro', 'openshift-backplane-tam', 'openshift-catalogd', 'openshift-cloud-controller-manager', 'openshift-cloud-controller-manager-operator', 'openshift-cloud-credential-operator', 'openshift-cloud-ingress-operator', 'openshift-cloud-network-config-controller', 'openshift-cluster-api', 'openshift-cluster-csi-drivers', 'openshift-cluster-machine-approver', 'openshift-cluster-node-tuning-operator', 'openshift-cluster-olm-operator', 'openshift-cluster-samples-operator', 'openshift-cluster-storage-operator', 'openshift-cluster-version', 'openshift-codeready-workspaces', 'openshift-compliance', 'openshift-compliance-monkey', 'openshift-config', 'openshift-config-managed', 'openshift-config-operator', 'openshift-console', 'openshift-console-operator', 'openshift-console-user-settings', 'openshift-container-security', 'openshift-controller-manager', 'openshift-controller-manager-operator', 'openshift-custom-domains-operator', 'openshift-customer-monitoring', 'openshift-deployment-validation-operator', 'openshift-dns', 'openshift-dns-operator', 'openshift-etcd', 'openshift-etcd-operator', 'openshift-file-integrity', 'openshift-frr-k8s', 'openshift-host-network', 'openshift-image-registry', 'openshift-ingress', 'openshift-ingress-canary', 'openshift-ingress-operator', 'openshift-insights', 'openshift-kni-infra', 'openshift-kube-apiserver', 'openshift-kube-apiserver-operator', 'openshift-kube-controller-manager', 'openshift-kube-controller-manager-operator', 'openshift-kube-scheduler', 'openshift-kube-scheduler-operator', 'openshift-kube-storage-version-migrator', 'openshift-kube-storage-version-migrator-operator', 'openshift-logging', 'openshift-machine-api', 'openshift-machine-config-operator', 'openshift-managed-node-metadata-operator', 'openshift-managed-upgrade-operator', 'openshift-marketplace', 'openshift-monitoring', 'openshift-multus', 'openshift-must-gather-operator', 'openshift-network-console', 'openshift-network-diagnostics', 'openshift-network-node-identity', 'openshift-network-operator', 'openshift-nutanix-infra', 'openshift-oauth-apiserver', 'openshift-observability-operator', 'openshift-ocm-agent-operator', 'openshift-openstack-infra', 'openshift-operator-controller', 'openshift-operator-lifecycle-manager', 'openshift-operators', 'openshift-operators-redhat', 'openshift-osd-metrics', 'openshift-ovirt-infra', 'openshift-ovn-kubernetes', 'openshift-platform-operators', 'openshift-rbac-permissions', 'openshift-route-controller-manager', 'openshift-route-monitor-operator', 'openshift-scanning', 'openshift-sdn', 'openshift-security', 'openshift-service-ca', 'openshift-service-ca-operator', 'openshift-splunk-forwarder-operator', 'openshift-sre-pruning', 'openshift-suricata', 'openshift-user-workload-monitoring', 'openshift-validation-webhook', 'openshift-velero', 'openshift-vsphere-infra'] || variables.ns2.startsWith('kube-') || variables.ns2.startsWith('redhat-') || variables.ns2.startsWith('openshift-backplane-') || variables.ns2.startsWith('openshift-sre-'))))
          name: within4
        - expression: (variables.ns2 in ['openshift-logging', 'openshift-operators'] || !(variables.ns2.startsWith('openshift-')))
          name: within5
        - expression: (variables.within4 && variables.within5)
          name: inScope6
        - expression: (variables.user0 == 'backplane-cluster-admin' || variables.groups1.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep'))
          name: caller7
        - expression: variables.caller7
          name: exempt8
        - expression: (variables.inScope6 && !(variables.exempt8))
          name: applies9
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller10
        - expression: request.operation != 'CREATE' && oldObject != null
          name: forgivable11
        - expression: '(has(object.spec) && has(object.spec.tolerations) && dyn(object.spec.tolerations) != null ? object.spec.tolerations : []).map(t, {''key'': has(t.key) && t.key != '''' ? string(t.key) : has(t.operator) && t.operator == ''Exists'' ? ''every taint'' : '''', ''effect'': has(t.effect) ? string(t.effect) : ''''}).filter(t, (t.key == ''every taint'' || t.key in [''node-role.kubernetes.io/master'', ''node-role.kubernetes.io/control-plane'', ''node-role.kubernetes.io/infra'']) && t.effect in ['''', ''NoSchedule'', ''PreferNoSchedule'']).map(t, ''a toleration of '' + t.key + (t.effect == '''' ? '''' : '':'' + t.effect))'
          name: found12
        - expression: '(has(oldObject.spec) && has(oldObject.spec.tolerations) && dyn(oldObject.spec.tolerations) != null ? oldObject.spec.tolerations : []).map(t, {''key'': has(t.key) && t.key != '''' ? string(t.key) : has(t.operator) && t.operator == ''Exists'' ? ''every taint'' : '''', ''effect'': has(t.effect) ? string(t.effect) : ''''}).filter(t, (t.key == ''every taint'' || t.key in [''node-role.kubernetes.io/master'', ''node-role.kubernetes.io/control-plane'', ''node-role.kubernetes.io/infra'']) && t.effect in ['''', ''NoSchedule'', ''PreferNoSchedule'']).map(t, ''a toleration of '' + t.key + (t.effect == '''' ? '''' : '':'' + t.effect))'
          name: old13
        - expression: '[dyn(variables.found12)].map(n, variables.forgivable11 ? [dyn(variables.old13)].map(o, [n.filter(x, !(x in o))].map(d, size(d) > 0 ? d : n.filter(x, size(n + o) > 100 ? size(n) > size(o) : size(n.filter(y, y == x)) > size(o.filter(y, y == x))))[0])[0] : n)[0]'
          name: new14
        - expression: '!((variables.forgivable11 && (object.?spec.hasValue() == oldObject.?spec.hasValue() && object.?spec.?tolerations == oldObject.?spec.?tolerations)))'
          name: touched15
        - expression: (variables.applies9 && (size(variables.found12) > 0 && variables.touched15 && size(variables.new14) > 0))
          name: refuses16
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            pod-validation warn 5bad991f
        labels:
          guardbee.managed.openshift.io/guardrail: pod-validation
        name: sre-pod-validation
      spec:
        policyName: sre-pod-validation
        validationActions:
        - Warn
        - Audit
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            prometheusrule-validation deny 96adbfaa
        labels:
          guardbee.managed.openshift.io/guardrail: prometheusrule-validation
        name: sre-prometheusrule-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(([request.?namespace.orValue('''')].exists(s, (s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'') || s.startsWith(''openshift-backplane-'') || s.startsWith(''openshift-sre-''))) && !(request.?namespace.orValue('''') in [''openshift-customer-monitoring'', ''openshift-user-workload-monitoring'']) && !(((request.operation == ''CREATE'' ? object.?metadata.?labels[?''app.kubernetes.io/name''].orValue('''') : oldObject.?metadata.?labels[?''app.kubernetes.io/name''].orValue('''')) == ''stackrox'')) && !((([request.userInfo.?username.orValue('''')].exists(s, ((s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || s.startsWith(''kube:'')) || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [request.?namespace.orValue('''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !(((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue())))) || request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated'']) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''prometheusrule-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
        - expression: '!(variables.caller14) || variables.exceptions.exists(e, e.check(''prometheusrule-validation'').allowed())'
          message: 'prometheusrule-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''prometheusrule-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(variables.refuses17) || variables.exceptions.exists(e, e.check(''prometheusrule-validation'').allowed())'
          message: 'prometheusrule-validation refuses this request: rules in managed namespaces page SRE. Put yours in a namespace of your own, with user workload monitoring.'
          messageExpression: 'variables.refuses17 ? ''prometheusrule-validation refuses '' + variables.subject18 + '': rules in managed namespaces page SRE. Put yours in a namespace of your own, with user workload monitoring.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns2
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name3
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller14
        - expression: (variables.ns2 in ['default', 'openshift', 'dedicated-admin', 'goalert', 'configure-goalert-operator', 'keycloak', 'openshift-acm-policies', 'openshift-addon-operator', 'openshift-apiserver', 'openshift-apiserver-operator', 'openshift-aqua', 'openshift-authentication', 'openshift-authentication-operator', 'openshift-aws-vpce-operator', 'openshift-backplane', 'openshift-backplane-cee', 'openshift-backplane-csa', 'openshift-backplane-cse', 'openshift-backplane-csm', 'openshift-backplane-managed-scripts', 'openshift-backplane-mobb', 'openshift-backplane-srep', 'openshift-backplane-srep-ro', 'openshift-backplane-tam', 'openshift-catalogd', 'openshift-cloud-controller-manager', 'openshift-cloud-controller-manager-operator', 'openshift-cloud-credential-operator', 'openshift-cloud-ingress-operator', 'openshift-cloud-network-config-controller', 'openshift-cluster-api', 'openshift-cluster-csi-drivers', 'openshift-cluster-machine-approver', 'openshift-cluster-node-tuning-operator', 'openshift-cluster-olm-operator', 'openshift-cluster-samples-operator', 'openshift-cluster-storage-operator', 'openshift-cluster-version', 'openshift-codeready-workspaces', 'openshift-compliance', 'openshift-compliance-monkey', 'openshift-config', 'openshift-config-managed', 'openshift-config-operator', 'openshift-console', 'openshift-console-operator', 'openshift-console-user-settings', 'openshift-container-security', 'openshift-controller-manager', 'openshift-controller-manager-operator', 'openshift-custom-domains-operator', 'openshift-customer-monitoring', 'openshift-deployment-validation-operator', 'openshift-dns', 'openshift-dns-operator', 'openshift-etcd', 'openshift-etcd-operator', 'openshift-file-integrity', 'openshift-frr-k8s', 'openshift-host-network', 'openshift-image-registry', 'openshift-ingress', 'openshift-ingress-canary', 'openshift-ingress-operator', 'openshift-insights', 'openshift-kni-infra', 'openshift-kube-apiserver', 'openshift-kube-apiserver-operator', 'openshift-kube-controller-manager', 'openshift-kube-controller-manager-operator', 'openshift-kube-scheduler', 'openshift-kube-scheduler-operator', 'openshift-kube-storage-version-migrator', 'openshift-kube-storage-version-migrator-operator', 'openshift-logging', 'openshift-machine-api', 'openshift-machine-config-operator', 'openshift-managed-node-metadata-operator', 'openshift-managed-upgrade-operator', 'openshift-marketplace', 'openshift-monitoring', 'openshift-multus', 'openshift-must-gather-operator', 'openshift-network-console', 'openshift-network-diagnostics', 'openshift-network-node-identity', 'openshift-network-operator', 'openshift-nutanix-infra', 'openshift-oauth-apiserver', 'openshift-observability-operator', 'openshift-ocm-agent-operator', 'openshift-openstack-infra', 'openshift-operator-controller', 'openshift-operator-lifecycle-manager', 'openshift-operators', 'openshift-operators-redhat', 'openshift-osd-metrics', 'openshift-ovirt-infra', 'openshift-ovn-kubernetes', 'openshift-platform-operators', 'openshift-rbac-permissions', 'openshift-route-controller-manager', 'openshift-route-monitor-operator', 'openshift-scanning', 'openshift-sdn', 'openshift-security', 'openshift-service-ca', 'openshift-service-ca-operator', 'openshift-splunk-forwarder-operator', 'openshift-sre-pruning', 'openshift-suricata', 'openshift-user-workload-monitoring', 'openshift-validation-webhook', 'openshift-velero', 'openshift-vsphere-infra'] || variables.ns2.startsWith('kube-') || variables.ns2.startsWith('redhat-') || variables.ns2.startsWith('openshift-backplane-') || variables.ns2.startsWith('openshift-sre-'))
          name: within15
        - expression: '!(variables.ns2 in [''openshift-customer-monitoring'', ''openshift-user-workload-monitoring''])'
          name: within16
        - expression: (variables.within15 && variables.within16)
          name: refuses17
        - expression: '[''to '' + request.operation.lowerAscii() + '' '' + request.resource.resource + ''/'' + variables.name3].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '')'
          name: subject18
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            prometheusrule-validation deny 96adbfaa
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
          guardbee.managed.openshift.io/guardrails: |
            regular-user-validation deny d9a3d7e2
        labels:
          guardbee.managed.openshift.io/guardrail: regular-user-validation
        name: sre-regular-user-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '[(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(objectName, (((((((request.resource.group == '''' && (request.resource.resource == ''configmaps'' && request.?subResource.orValue('''') == '''')) && request.?namespace.orValue('''') == ''openshift-config'' && objectName == ''user-ca-bundle'') || ((request.resource.group in [''machine.openshift.io'', ''cloudcredential.openshift.io'', ''managed.openshift.io'', ''addons.managed.openshift.io'', ''cloudingress.managed.openshift.io'', ''ocmagent.managed.openshift.io'', ''splunkforwarder.managed.openshift.io'', ''upgrade.managed.openshift.io''] || (request.resource.group == ''autoscaling.openshift.io'' && (request.resource.resource in [''clusterautoscalers'', ''machineautoscalers''] && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''config.openshift.io'' && (request.resource.resource in [''schedulers'', ''apiservers'', ''proxies''] && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''operator.openshift.io'' && (request.resource.resource in [''kubeapiservers'', ''openshiftapiservers''] && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''network.openshift.io'' && ((request.resource.resource == ''netnamespaces'' && request.?subResource.orValue('''') == '''') || request.resource.resource == ''netnamespaces''))) && !((((request.resource.group == ''network.openshift.io'' && request.resource.resource == ''netnamespaces'') && request.operation in [''CREATE'', ''UPDATE''] && !((objectName in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || objectName.startsWith(''kube-'') || objectName.startsWith(''redhat-'') || objectName.startsWith(''openshift-backplane-'') || objectName.startsWith(''openshift-sre-'')))) && request.userInfo.?groups.orValue([]).exists(g, g in [''cluster-admins'', ''dedicated-admins'', ''system:serviceaccounts:dedicated-admin'']) && (!(objectName in [''com'', ''io'', ''in''])))) && !(((request.resource.group == ''cloudcredential.openshift.io'' && request.resource.resource == ''credentialsrequests'') && request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:''))) && !(((request.resource.group == ''managed.openshift.io'' && request.resource.resource == ''customdomains'') && request.userInfo.?groups.orValue([]).exists(g, g in [''cluster-admins'', ''dedicated-admins'', ''system:serviceaccounts:dedicated-admin'']))))) && !((([request.userInfo.?username.orValue('''')].exists(s, ((s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || s.startsWith(''kube:'') || (s.startsWith(''system:serviceaccount:'') && (s.startsWith(''system:serviceaccount:hive:'') || s.startsWith(''system:serviceaccount:hypershift:'') || s.startsWith(''system:serviceaccount:ocm:'') || s.startsWith(''system:serviceaccount:multicluster-engine:'') || s.startsWith(''system:serviceaccount:multicluster-hub:'') || s.startsWith(''system:serviceaccount:open-cluster-management:'') || s.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (s.startsWith(''system:'') && !((s in [''system:anonymous'', ''system:unauthenticated''] || (s.startsWith(''system:serviceaccount:'') || s.startsWith(''system:customer-break-glass:''))))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [request.?namespace.orValue('''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')))))))) || ((request.resource.group == ''config.openshift.io'' && ((request.resource.resource == ''clusterversions'' && request.?subResource.orValue('''') == '''') || (request.resource.resource == ''clusterversions'' && request.?subResource.orValue('''') == ''status''))) && !([request.userInfo.?username.orValue('''')].exists(s, (s.startsWith(''kube:'') || (s.startsWith(''system:'') && !((s in [''system:anonymous'', ''system:unauthenticated''] || (s.startsWith(''system:serviceaccount:'') || s.startsWith(''system:customer-break-glass:'')))))))) && !((request.userInfo.?username.orValue('''') == ''system:serviceaccount:openshift-managed-upgrade-operator:managed-upgrade-operator'' || request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-cluster-version:'')))) || ((request.resource.group == ''machineconfiguration.openshift.io'' && (request.resource.resource in [''machineconfigs'', ''machineconfigpools''] && request.?subResource.orValue('''') == '''')) && !(request.userInfo.?username.orValue('''') == ''system:admin'') && !(((request.userInfo.?username.orValue('''') in [''system:serviceaccount:openshift-cluster-node-tuning-operator:cluster-node-tuning-operator'', ''system:serviceaccount:openshift-sandboxed-containers-operator:default''] || request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-machine-config-operator:'')) || request.userInfo.?groups.orValue([]).exists(g, g == ''cluster-admins''))))) && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !(((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue())))) || (request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] && (((request.resource.group == '''' && (request.resource.resource == ''configmaps'' && request.?subResource.orValue('''') == '''')) && request.?namespace.orValue('''') == ''openshift-config'' && objectName == ''user-ca-bundle'') || (request.resource.group in [''machine.openshift.io'', ''cloudcredential.openshift.io'', ''managed.openshift.io'', ''addons.managed.openshift.io'', ''cloudingress.managed.openshift.io'', ''ocmagent.managed.openshift.io'', ''splunkforwarder.managed.openshift.io'', ''upgrade.managed.openshift.io''] || (request.resource.group == ''autoscaling.openshift.io'' && (request.resource.resource in [''clusterautoscalers'', ''machineautoscalers''] && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''config.openshift.io'' && (request.resource.resource in [''schedulers'', ''apiservers'', ''proxies''] && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''operator.openshift.io'' && (request.resource.resource in [''kubeapiservers'', ''openshiftapiservers''] && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''network.openshift.io'' && ((request.resource.resource == ''netnamespaces'' && request.?subResource.orValue('''') == '''') || request.resource.resource == ''netnamespaces''))) || (request.resource.group == ''config.openshift.io'' && ((request.resource.resource == ''clusterversions'' && request.?subResource.orValue('''') == '''') || (request.resource.resource == ''clusterversions'' && request.?subResource.orValue('''') == ''status''))) || (request.resource.group == ''machineconfiguration.openshift.io'' && (request.resource.resource in [''machineconfigs'', ''machineconfigpools''] && request.?subResource.orValue('''') == '''')))))) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''regular-user-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
            resourceNames:
            - user-ca-bundle
            - ""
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
        - expression: '!((variables.caller11 && (((request.resource.group == '''' && (request.resource.resource == ''configmaps'' && (has(request.subResource) ? request.subResource : '''') == '''')) && variables.within9 && variables.within10) || (request.resource.group in [''machine.openshift.io'', ''cloudcredential.openshift.io'', ''managed.openshift.io'', ''addons.managed.openshift.io'', ''cloudingress.managed.openshift.io'', ''ocmagent.managed.openshift.io'', ''splunkforwarder.managed.openshift.io'', ''upgrade.managed.openshift.io''] || (request.resource.group == ''autoscaling.openshift.io'' && (request.resource.resource in [''clusterautoscalers'', ''machineautoscalers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''config.openshift.io'' && (request.resource.resource in [''schedulers'', ''apiservers'', ''proxies''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''operator.openshift.io'' && (request.resource.resource in [''kubeapiservers'', ''openshiftapiservers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''network.openshift.io'' && ((request.resource.resource == ''netnamespaces'' && (has(request.subResource) ? request.subResource : '''') == '''') || request.resource.resource == ''netnamespaces''))) || (request.resource.group == ''config.openshift.io'' && ((request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == '''') || (request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == ''status''))) || (request.resource.group == ''machineconfiguration.openshift.io'' && (request.resource.resource in [''machineconfigs'', ''machineconfigpools''] && (has(request.subResource) ? request.subResource : '''') == ''''))))) || variables.exceptions.exists(e, e.check(''regular-user-validation'').allowed())'
          message: 'regular-user-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''regular-user-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(variables.refuses15) || variables.exceptions.exists(e, e.check(''regular-user-validation'').allowed())'
          message: 'regular-user-validation refuses this request: SRE manages the cluster''s trust bundle. Change it in OpenShift Cluster Manager.'
          messageExpression: 'variables.refuses15 ? ''regular-user-validation refuses '' + variables.subject16 + ": SRE manages the cluster''s trust bundle. Change it in OpenShift Cluster Manager." : '''''
          reason: Forbidden
        - expression: '!(variables.refuses23) || variables.exceptions.exists(e, e.check(''regular-user-validation'').allowed())'
          message: 'regular-user-validation refuses this request: SRE manages this resource. Make the change in OpenShift Cluster Manager, or open a support case.'
          messageExpression: 'variables.refuses23 ? ''regular-user-validation refuses '' + variables.subject16 + '': SRE manages this resource. Make the change in OpenShift Cluster Manager, or open a support case.'' : '''''
          reason: Forbidden
        - expression: '!(variables.refuses26) || variables.exceptions.exists(e, e.check(''regular-user-validation'').allowed())'
          message: 'regular-user-validation refuses this request: SRE runs this cluster''s upgrades. Schedule one in OpenShift Cluster Manager.'
          messageExpression: 'variables.refuses26 ? ''regular-user-validation refuses '' + variables.subject16 + ": SRE runs this cluster''s upgrades. Schedule one in OpenShift Cluster Manager." : '''''
          reason: Forbidden
        - expression: '!(variables.refuses29) || variables.exceptions.exists(e, e.check(''regular-user-validation'').allowed())'
          message: 'regular-user-validation refuses this request: this reconfigures and reboots nodes. Ask a member of cluster-admins to make the change.'
          messageExpression: 'variables.refuses29 ? ''regular-user-validation refuses '' + variables.subject16 + '': this reconfigures and reboots nodes. Ask a member of cluster-admins to make the change.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups1
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns2
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name3
        - expression: (variables.user0 == 'backplane-cluster-admin' || variables.groups1.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep'))
          name: caller6
        - expression: variables.ns2 == 'openshift-config'
          name: within9
        - expression: variables.name3 == 'user-ca-bundle'
          name: within10
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller11
        - expression: variables.user0.startsWith('system:serviceaccount:openshift-apiserver:')
          name: caller12
        - expression: (variables.ns2 == 'default' || !((variables.ns2 in ['', 'configure-goalert-operator', 'dedicated-admin', 'default', 'goalert', 'hive', 'hypershift', 'keycloak', 'multicluster-engine', 'multicluster-hub', 'ocm', 'open-cluster-management', 'openshift'] || variables.ns2.startsWith('kube-') || variables.ns2.startsWith('open-cluster-management-') || variables.ns2.startsWith('openshift-') || variables.ns2.startsWith('redhat-'))))
          name: within13
        - expression: (((variables.user0 in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || variables.user0.startsWith('kube:') || (variables.user0.startsWith('system:serviceaccount:') && (variables.user0.startsWith('system:serviceaccount:hive:') || variables.user0.startsWith('system:serviceaccount:hypershift:') || variables.user0.startsWith('system:serviceaccount:ocm:') || variables.user0.startsWith('system:serviceaccount:multicluster-engine:') || variables.user0.startsWith('system:serviceaccount:multicluster-hub:') || variables.user0.startsWith('system:serviceaccount:open-cluster-management:') || variables.user0.startsWith('system:serviceaccount:open-cluster-management-')))) || (variables.user0.startsWith('system:serviceaccount:openshift-infra:') && !(variables.user0.startsWith('system:serviceaccount:openshift-infra:template-instance-'))) || (variables.user0.startsWith('system:') && !((variables.user0 in ['system:anonymous', 'system:unauthenticated'] || (variables.user0.startsWith('system:serviceaccount:') || variables.user0.startsWith('system:customer-break-glass:')))))) || variables.groups1.exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || ((g == 'system:serviceaccounts:openshift' || (g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-')))) && (g == 'system:serviceaccounts:openshift' || !(g in ['system:serviceaccounts:openshift-gitops', 'system:serviceaccounts:openshift-infra']))))))
          name: caller14
        - expression: '(((request.resource.group == '''' && (request.resource.resource == ''configmaps'' && (has(request.subResource) ? request.subResource : '''') == '''')) && variables.within9 && variables.within10) && !((variables.caller14 && !(((variables.caller12 && (request.operation == ''CREATE'' && variables.within13)) && !(variables.caller6))))))'
          name: refuses15
        - expression: '[''to '' + request.operation.lowerAscii() + '' '' + request.resource.resource + ''/'' + variables.name3].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '')'
          name: subject16
        - expression: variables.user0.startsWith('system:serviceaccount:')
          name: caller17
        - expression: ((request.resource.group == 'cloudcredential.openshift.io' && request.resource.resource == 'credentialsrequests') && variables.caller17)
          name: exempt18
        - expression: variables.groups1.exists(g, g in ['cluster-admins', 'dedicated-admins', 'system:serviceaccounts:dedicated-admin'])
          name: caller19
        - expression: ((request.resource.group == 'managed.openshift.io' && request.resource.resource == 'customdomains') && variables.caller19)
          name: exempt20
        - expression: '!(variables.name3 in [''com'', ''io'', ''in''])'
          name: when21
        - expression: '!((variables.name3 in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || variables.name3.startsWith(''kube-'') || variables.name3.startsWith(''redhat-'') || variables.name3.startsWith(''openshift-backplane-'') || variables.name3.startsWith(''openshift-sre-'')))'
          name: within22
        - expression: '((request.resource.group in [''machine.openshift.io'', ''cloudcredential.openshift.io'', ''managed.openshift.io'', ''addons.managed.openshift.io'', ''cloudingress.managed.openshift.io'', ''ocmagent.managed.openshift.io'', ''splunkforwarder.managed.openshift.io'', ''upgrade.managed.openshift.io''] || (request.resource.group == ''autoscaling.openshift.io'' && (request.resource.resource in [''clusterautoscalers'', ''machineautoscalers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''config.openshift.io'' && (request.resource.resource in [''schedulers'', ''apiservers'', ''proxies''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''operator.openshift.io'' && (request.resource.resource in [''kubeapiservers'', ''openshiftapiservers''] && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''network.openshift.io'' && ((request.resource.resource == ''netnamespaces'' && (has(request.subResource) ? request.subResource : '''') == '''') || request.resource.resource == ''netnamespaces''))) && !(((variables.caller14 && !(((variables.caller12 && (request.operation == ''CREATE'' && variables.within13)) && !(variables.caller6)))) || variables.exempt18 || variables.exempt20)) && !((((request.resource.group == ''network.openshift.io'' && request.resource.resource == ''netnamespaces'') && request.operation in [''CREATE'', ''UPDATE''] && variables.within22) && variables.caller19 && variables.when21)))'
          name: refuses23
        - expression: (variables.user0.startsWith('kube:') || (variables.user0.startsWith('system:') && !((variables.user0 in ['system:anonymous', 'system:unauthenticated'] || (variables.user0.startsWith('system:serviceaccount:') || variables.user0.startsWith('system:customer-break-glass:'))))))
          name: caller24
        - expression: (variables.user0 == 'system:serviceaccount:openshift-managed-upgrade-operator:managed-upgrade-operator' || variables.user0.startsWith('system:serviceaccount:openshift-cluster-version:'))
          name: caller25
        - expression: '((request.resource.group == ''config.openshift.io'' && ((request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == '''') || (request.resource.resource == ''clusterversions'' && (has(request.subResource) ? request.subResource : '''') == ''status''))) && !((variables.caller24 || variables.caller25)))'
          name: refuses26
        - expression: variables.user0 == 'system:admin'
          name: caller27
        - expression: ((variables.user0 in ['system:serviceaccount:openshift-cluster-node-tuning-operator:cluster-node-tuning-operator', 'system:serviceaccount:openshift-sandboxed-containers-operator:default'] || variables.user0.startsWith('system:serviceaccount:openshift-machine-config-operator:')) || variables.groups1.exists(g, g == 'cluster-admins'))
          name: caller28
        - expression: '((request.resource.group == ''machineconfiguration.openshift.io'' && (request.resource.resource in [''machineconfigs'', ''machineconfigpools''] && (has(request.subResource) ? request.subResource : '''') == '''')) && !((variables.caller27 || variables.caller28)))'
          name: refuses29
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            regular-user-validation deny d9a3d7e2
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
          guardbee.managed.openshift.io/guardrails: |
            scc-validation deny ddef967f
        labels:
          guardbee.managed.openshift.io/guardrail: scc-validation
        name: sre-scc-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '[(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(objectName, ((objectName in [''anyuid'', ''hostaccess'', ''hostmount-anyuid'', ''hostmount-anyuid-v2'', ''hostnetwork'', ''hostnetwork-v2'', ''nested-container'', ''node-exporter'', ''nonroot'', ''nonroot-v2'', ''privileged'', ''restricted'', ''restricted-v2'', ''restricted-v3''] && !((request.userInfo.?username.orValue('''') in [''backplane-cluster-admin'', ''system:admin''] || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && !((request.userInfo.?username.orValue('''') in [''system:serviceaccount:openshift-kube-apiserver-operator:kube-apiserver-operator'', ''system:serviceaccount:openshift-monitoring:cluster-monitoring-operator''] || request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-cluster-version:''))) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !(((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue())))) || (request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] && objectName in [''anyuid'', ''hostaccess'', ''hostmount-anyuid'', ''hostmount-anyuid-v2'', ''hostnetwork'', ''hostnetwork-v2'', ''nested-container'', ''node-exporter'', ''nonroot'', ''nonroot-v2'', ''privileged'', ''restricted'', ''restricted-v2'', ''restricted-v3'']))) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''scc-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
            resourceNames:
            - anyuid
            - hostaccess
            - hostmount-anyuid
            - hostmount-anyuid-v2
            - hostnetwork
            - hostnetwork-v2
            - nested-container
            - node-exporter
            - nonroot
            - nonroot-v2
            - privileged
            - restricted
            - restricted-v2
            - restricted-v3
            - ""
            resources:
            - securitycontextconstraints
            scope: '*'
        validations:
        - expression: '!((variables.caller11 && variables.within10)) || variables.exceptions.exists(e, e.check(''scc-validation'').allowed())'
          message: 'scc-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''scc-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(variables.refuses12) || variables.exceptions.exists(e, e.check(''scc-validation'').allowed())'
          message: 'scc-validation refuses this request: platform pods and upgrades depend on the default constraints. Copy it under a new name, and change the copy.'
          messageExpression: 'variables.refuses12 ? ''scc-validation refuses '' + variables.subject13 + '': platform pods and upgrades depend on the default constraints. Copy it under a new name, and change the copy.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name3
        - expression: variables.name3 in ['anyuid', 'hostaccess', 'hostmount-anyuid', 'hostmount-anyuid-v2', 'hostnetwork', 'hostnetwork-v2', 'nested-container', 'node-exporter', 'nonroot', 'nonroot-v2', 'privileged', 'restricted', 'restricted-v2', 'restricted-v3']
          name: within10
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller11
        - expression: variables.within10
          name: refuses12
        - expression: '[''to '' + request.operation.lowerAscii() + '' '' + request.resource.resource + ''/'' + variables.name3].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '')'
          name: subject13
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            scc-validation deny ddef967f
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
          guardbee.managed.openshift.io/guardrails: |
            sdn-migration-validation deny bab52c7f
        labels:
          guardbee.managed.openshift.io/guardrail: sdn-migration-validation
        name: sre-sdn-migration-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '((!(([request.userInfo.?username.orValue('''')].exists(s, (s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))))) && (((([double((type(oldObject) == map ? (has(oldObject.status) ? (type(oldObject.status) == map ? (has(oldObject.status.networkType) ? (type(oldObject.status.networkType) == string || type(oldObject.status.networkType) == list || type(oldObject.status.networkType) == map ? size(oldObject.status.networkType) : 0) : 0) : 0) : 0) : 0))].all(used, used <= 3998779.0) && !(object.?status.?networkType.orValue('''') == oldObject.?status.?networkType.orValue(''''))) || !(object.?spec.?networkType.orValue('''') in [oldObject.?spec.?networkType.orValue(''''), oldObject.?status.?networkType.orValue('''')] || oldObject.?metadata.?annotations[?''unsupported-red-hat-internal-testing''].orValue('''') == ''true'')) && !((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))))) || (!((request.operation != ''CREATE'' && oldObject != null && object.?metadata.?annotations[?''unsupported-red-hat-internal-testing''] == oldObject.?metadata.?annotations[?''unsupported-red-hat-internal-testing''])) && object.?metadata.?annotations[?''unsupported-red-hat-internal-testing''].orValue('''') == ''true''))) || request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated'']) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''sdn-migration-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
        - expression: '!(variables.caller7) || variables.exceptions.exists(e, e.check(''sdn-migration-validation'').allowed())'
          message: 'sdn-migration-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''sdn-migration-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(variables.refuses12) || variables.exceptions.exists(e, e.check(''sdn-migration-validation'').allowed())'
          message: 'sdn-migration-validation refuses this request: a migration that goes wrong takes the cluster''s network down. Request one in OpenShift Cluster Manager.'
          messageExpression: 'variables.refuses12 ? ''sdn-migration-validation refuses '' + [variables.changes8].map(l, [[0, 1, 2].map(i, i < size(l), string(l[i])).join('', '')].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '') + (size(l) > 3 ? '' and '' + string(size(l) - 3) + '' more'' : ''''))[0] + ": a migration that goes wrong takes the cluster''s network down. Request one in OpenShift Cluster Manager." : '''''
          reason: Forbidden
        - expression: '!(variables.refuses14) || variables.exceptions.exists(e, e.check(''sdn-migration-validation'').allowed())'
          message: 'sdn-migration-validation refuses this request: the network operator reports the network type there. Leave it as it is.'
          messageExpression: 'variables.refuses14 ? ''sdn-migration-validation refuses '' + [variables.changes13].map(l, [[0, 1, 2].map(i, i < size(l), string(l[i])).join('', '')].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '') + (size(l) > 3 ? '' and '' + string(size(l) - 3) + '' more'' : ''''))[0] + '': the network operator reports the network type there. Leave it as it is.'' : '''''
          reason: Forbidden
        - expression: '!(variables.refuses21) || variables.exceptions.exists(e, e.check(''sdn-migration-validation'').allowed())'
          message: 'sdn-migration-validation refuses this request: it switches this guardrail off, and only SRE may set it. Leave it off.'
          messageExpression: 'variables.refuses21 ? ''sdn-migration-validation refuses '' + [variables.new19].map(l, [[0, 1, 2].map(i, i < size(l), string(l[i])).join('', '')].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '') + (size(l) > 3 ? '' and '' + string(size(l) - 3) + '' more'' : ''''))[0] + '': it switches this guardrail off, and only SRE may set it. Leave it off.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups1
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller7
        - expression: 'object.?spec.?networkType.orValue('''') in [oldObject.?spec.?networkType.orValue(''''), oldObject.?status.?networkType.orValue('''')] || oldObject.?metadata.?annotations[?''unsupported-red-hat-internal-testing''].orValue('''') == ''true'' ? [] : [''the network type '' + object.?spec.?networkType.orValue(''(not set)'')]'
          name: changes8
        - expression: ((variables.user0 in ['system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config', 'system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'] || (variables.user0.startsWith('system:serviceaccount:openshift-infra:') && !(variables.user0.startsWith('system:serviceaccount:openshift-infra:template-instance-')))) || variables.groups1.exists(g, ((g == 'system:serviceaccounts:openshift' || (g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-')))) && (g == 'system:serviceaccounts:openshift' || !(g in ['system:serviceaccounts:openshift-gitops', 'system:serviceaccounts:openshift-infra'])))))
          name: caller9
        - expression: variables.user0 in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller10
        - expression: (request.operation == 'UPDATE' && ((variables.caller9 && [object, oldObject].all(o, o.all(k, k == 'metadata' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in ['finalizers', 'ownerReferences', 'managedFields', 'resourceVersion', 'generation'] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (variables.caller10 && oldObject.?metadata.?deletionTimestamp.hasValue())))
          name: housekeeping11
        - expression: (size(variables.changes8) > 0 && !(variables.housekeeping11))
          name: refuses12
        - expression: 'object.?status.?networkType.orValue('''') == oldObject.?status.?networkType.orValue('''') ? [] : [''a change to status.networkType'']'
          name: changes13
        - expression: (size(variables.changes13) > 0 && !(variables.housekeeping11))
          name: refuses14
        - expression: request.operation != 'CREATE' && oldObject != null
          name: forgivable15
        - expression: 'object.?metadata.?annotations[?''unsupported-red-hat-internal-testing''].orValue('''') == ''true'' ? [''the annotation unsupported-red-hat-internal-testing''] : []'
          name: found16
        - expression: object.?metadata.?annotations[?'unsupported-red-hat-internal-testing'] == oldObject.?metadata.?annotations[?'unsupported-red-hat-internal-testing']
          name: same17
        - expression: 'oldObject.?metadata.?annotations[?''unsupported-red-hat-internal-testing''].orValue('''') == ''true'' ? [''the annotation unsupported-red-hat-internal-testing''] : []'
          name: old18
        - expression: '[dyn(variables.found16)].map(n, variables.forgivable15 ? [dyn(variables.old18)].map(o, [n.filter(x, (!(x in o) || (x == ''the annotation unsupported-red-hat-internal-testing'' && !(variables.same17))))].map(d, size(d) > 0 ? d : n.filter(x, size(n + o) > 100 ? size(n) > size(o) : size(n.filter(y, y == x)) > size(o.filter(y, y == x))))[0])[0] : n)[0]'
          name: new19
        - expression: '!((variables.forgivable15 && object.?metadata.?annotations[?''unsupported-red-hat-internal-testing''] == oldObject.?metadata.?annotations[?''unsupported-red-hat-internal-testing'']))'
          name: touched20
        - expression: (size(variables.found16) > 0 && variables.touched20 && size(variables.new19) > 0)
          name: refuses21
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            sdn-migration-validation deny bab52c7f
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
          guardbee.managed.openshift.io/guardrails: |
            serviceaccount-validation deny 445c43a6
        labels:
          guardbee.managed.openshift.io/guardrail: serviceaccount-validation
        name: sre-serviceaccount-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '[(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(objectName, (([request.?namespace.orValue('''')].exists(s, (s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'') || s.startsWith(''openshift-backplane-'') || s.startsWith(''openshift-sre-''))) && !(request.?namespace.orValue('''') in [''default'', ''openshift-logging'', ''openshift-operators'', ''openshift-user-workload-monitoring'']) && !(objectName in [''builder'', ''default'', ''deployer'']) && !(([request.userInfo.?username.orValue('''')].exists(s, ((s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || s.startsWith(''kube:'') || (s.startsWith(''system:serviceaccount:'') && (s.startsWith(''system:serviceaccount:hive:'') || s.startsWith(''system:serviceaccount:hypershift:'') || s.startsWith(''system:serviceaccount:ocm:'') || s.startsWith(''system:serviceaccount:multicluster-engine:'') || s.startsWith(''system:serviceaccount:multicluster-hub:'') || s.startsWith(''system:serviceaccount:open-cluster-management:'') || s.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (s.startsWith(''system:'') && !((s in [''system:anonymous'', ''system:unauthenticated''] || (s.startsWith(''system:serviceaccount:'') || s.startsWith(''system:customer-break-glass:''))))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))))) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !((request.?namespace.orValue('''').startsWith(''redhat-'') && request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-gitops:''))) && !((request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue()))) || request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''])) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''serviceaccount-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
        - expression: '!(variables.caller12) || variables.exceptions.exists(e, e.check(''serviceaccount-validation'').allowed())'
          message: 'serviceaccount-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''serviceaccount-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(variables.refuses16) || variables.exceptions.exists(e, e.check(''serviceaccount-validation'').allowed())'
          message: 'serviceaccount-validation refuses this request: a platform component runs as this account. Leave it in place, or open a support case.'
          messageExpression: 'variables.refuses16 ? ''serviceaccount-validation refuses '' + variables.subject17 + '': a platform component runs as this account. Leave it in place, or open a support case.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns2
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name3
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller12
        - expression: (variables.ns2 in ['default', 'openshift', 'dedicated-admin', 'goalert', 'configure-goalert-operator', 'keycloak', 'openshift-acm-policies', 'openshift-addon-operator', 'openshift-apiserver', 'openshift-apiserver-operator', 'openshift-aqua', 'openshift-authentication', 'openshift-authentication-operator', 'openshift-aws-vpce-operator', 'openshift-backplane', 'openshift-backplane-cee', 'openshift-backplane-csa', 'openshift-backplane-cse', 'openshift-backplane-csm', 'openshift-backplane-managed-scripts', 'openshift-backplane-mobb', 'openshift-backplane-srep', 'openshift-backplane-srep-ro', 'openshift-backplane-tam', 'openshift-catalogd', 'openshift-cloud-controller-manager', 'openshift-cloud-controller-manager-operator', 'openshift-cloud-credential-operator', 'openshift-cloud-ingress-operator', 'openshift-cloud-network-config-controller', 'openshift-cluster-api', 'openshift-cluster-csi-drivers', 'openshift-cluster-machine-approver', 'openshift-cluster-node-tuning-operator', 'openshift-cluster-olm-operator', 'openshift-cluster-samples-operator', 'openshift-cluster-storage-operator', 'openshift-cluster-version', 'openshift-codeready-workspaces', 'openshift-compliance', 'openshift-compliance-monkey', 'openshift-config', 'openshift-config-managed', 'openshift-config-operator', 'openshift-console', 'openshift-console-operator', 'openshift-console-user-settings', 'openshift-container-security', 'openshift-controller-manager', 'openshift-controller-manager-operator', 'openshift-custom-domains-operator', 'openshift-customer-monitoring', 'openshift-deployment-validation-operator', 'openshift-dns', 'openshift-dns-operator', 'openshift-etcd', 'openshift-etcd-operator', 'openshift-file-integrity', 'openshift-frr-k8s', 'openshift-host-network', 'openshift-image-registry', 'openshift-ingress', 'openshift-ingress-canary', 'openshift-ingress-operator', 'openshift-insights', 'openshift-kni-infra', 'openshift-kube-apiserver', 'openshift-kube-apiserver-operator', 'openshift-kube-controller-manager', 'openshift-kube-controller-manager-operator', 'openshift-kube-scheduler', 'openshift-kube-scheduler-operator', 'openshift-kube-storage-version-migrator', 'openshift-kube-storage-version-migrator-operator', 'openshift-logging', 'openshift-machine-api', 'openshift-machine-config-operator', 'openshift-managed-node-metadata-operator', 'openshift-managed-upgrade-operator', 'openshift-marketplace', 'openshift-monitoring', 'openshift-multus', 'openshift-must-gather-operator', 'openshift-network-console', 'openshift-network-diagnostics', 'openshift-network-node-identity', 'openshift-network-operator', 'openshift-nutanix-infra', 'openshift-oauth-apiserver', 'openshift-observability-operator', 'openshift-ocm-agent-operator', 'openshift-openstack-infra', 'openshift-operator-controller', 'openshift-operator-lifecycle-manager', 'openshift-operators', 'openshift-operators-redhat', 'openshift-osd-metrics', 'openshift-ovirt-infra', 'openshift-ovn-kubernetes', 'openshift-platform-operators', 'openshift-rbac-permissions', 'openshift-route-controller-manager', 'openshift-route-monitor-operator', 'openshift-scanning', 'openshift-sdn', 'openshift-security', 'openshift-service-ca', 'openshift-service-ca-operator', 'openshift-splunk-forwarder-operator', 'openshift-sre-pruning', 'openshift-suricata', 'openshift-user-workload-monitoring', 'openshift-validation-webhook', 'openshift-velero', 'openshift-vsphere-infra'] || variables.ns2.startsWith('kube-') || variables.ns2.startsWith('redhat-') || variables.ns2.startsWith('openshift-backplane-') || variables.ns2.startsWith('openshift-sre-'))
          name: within13
        - expression: '!(variables.ns2 in [''default'', ''openshift-logging'', ''openshift-operators'', ''openshift-user-workload-monitoring''])'
          name: within14
        - expression: '!(variables.name3 in [''builder'', ''default'', ''deployer''])'
          name: within15
        - expression: (variables.within13 && variables.within14 && variables.within15)
          name: refuses16
        - expression: '[''to '' + request.operation.lowerAscii() + '' '' + request.resource.resource + ''/'' + variables.name3].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '')'
          name: subject17
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            serviceaccount-validation deny 445c43a6
        labels:
          guardbee.managed.openshift.io/guardrail: serviceaccount-validation
        name: sre-serviceaccount-validation
      spec:
        policyName: sre-serviceaccount-validation
        validationActions:
        - Deny
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-policies-hcpnamespace-validation
  spec:
    applyBehavior: Apply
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
    patches:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-hcpnamespace-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-hcpnamespace-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      name: sre-hcpnamespace-validation
      patch: |
        webhooks:
        - matchConditions:
          - $patch: replace
          - expression: '[(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(objectName, (((objectName.startsWith(''ocm-staging-'') || objectName.startsWith(''ocm-production-'') || objectName.startsWith(''ocm-integration-'') || objectName.startsWith(''klusterlet-'') || objectName.startsWith(''hs-mc-'')) && !(request.userInfo.?username.orValue('''') == ''system:admin'') && !(request.userInfo.?username.orValue('''') in [''system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa'', ''system:serviceaccount:open-cluster-management-agent:klusterlet'', ''system:serviceaccount:hypershift:operator'', ''system:serviceaccount:ocm:ocm'', ''system:serviceaccount:kube-system:namespace-controller'']) && !((request.operation == ''DELETE'' && (request.userInfo.?username.orValue('''') == ''system:serviceaccount:kube-system:pod-garbage-collector'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:nodes'')) && oldObject.?metadata.?deletionTimestamp.hasValue()))) || request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated'']))'
            name: guardbee-needs-the-server
          name: hcpnamespace-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
      patchType: strategic
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            hcpnamespace-validation deny 0fbd7feb
        labels:
          guardbee.managed.openshift.io/guardrail: hcpnamespace-validation
        name: sre-hcpnamespace-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '[(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(objectName, (((objectName.startsWith(''ocm-staging-'') || objectName.startsWith(''ocm-production-'') || objectName.startsWith(''ocm-integration-'') || objectName.startsWith(''klusterlet-'') || objectName.startsWith(''hs-mc-'')) && !(request.userInfo.?username.orValue('''') == ''system:admin'') && !(request.userInfo.?username.orValue('''') in [''system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa'', ''system:serviceaccount:open-cluster-management-agent:klusterlet'', ''system:serviceaccount:hypershift:operator'', ''system:serviceaccount:ocm:ocm'', ''system:serviceaccount:kube-system:namespace-controller'']) && !((request.operation == ''DELETE'' && (request.userInfo.?username.orValue('''') == ''system:serviceaccount:kube-system:pod-garbage-collector'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:nodes'')) && oldObject.?metadata.?deletionTimestamp.hasValue()))) || request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''])) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''hcpnamespace-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
        - expression: '!(variables.caller8) || variables.exceptions.exists(e, e.check(''hcpnamespace-validation'').allowed())'
          message: 'hcpnamespace-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''hcpnamespace-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(variables.refuses10) || variables.exceptions.exists(e, e.check(''hcpnamespace-validation'').allowed())'
          message: 'hcpnamespace-validation refuses this request: this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it.'
          messageExpression: 'variables.refuses10 ? ''hcpnamespace-validation refuses '' + variables.subject11 + '': this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name3
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller8
        - expression: (variables.name3.startsWith('ocm-staging-') || variables.name3.startsWith('ocm-production-') || variables.name3.startsWith('ocm-integration-') || variables.name3.startsWith('klusterlet-') || variables.name3.startsWith('hs-mc-'))
          name: within9
        - expression: variables.within9
          name: refuses10
        - expression: '[''to '' + request.operation.lowerAscii() + '' '' + request.resource.resource + ''/'' + variables.name3].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '')'
          name: subject11
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            hcpnamespace-validation deny 0fbd7feb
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
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-policies-hostedcluster-validation
  spec:
    applyBehavior: Apply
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
    patches:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-hostedcluster-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-hostedcluster-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      name: sre-hostedcluster-validation
      patch: |
        webhooks:
        - matchConditions:
          - $patch: replace
          - expression: (request.userInfo.?username.orValue('') in ['system:anonymous', 'system:unauthenticated'] || (!(request.userInfo.?username.orValue('') == 'system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa') && !((request.operation == 'DELETE' && (request.userInfo.?username.orValue('') == 'system:serviceaccount:kube-system:pod-garbage-collector' || request.userInfo.?groups.orValue([]).exists(g, g == 'system:nodes')) && oldObject.?metadata.?deletionTimestamp.hasValue()))))
            name: guardbee-needs-the-server
          name: hostedcluster-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
      patchType: strategic
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            hostedcluster-validation deny 55df9fd6
        labels:
          guardbee.managed.openshift.io/guardrail: hostedcluster-validation
        name: sre-hostedcluster-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] || (!(request.userInfo.?username.orValue('''') == ''system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa'') && !((request.operation == ''DELETE'' && (request.userInfo.?username.orValue('''') == ''system:serviceaccount:kube-system:pod-garbage-collector'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:nodes'')) && oldObject.?metadata.?deletionTimestamp.hasValue())))) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''hostedcluster-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
        - expression: '!(variables.caller7) || variables.exceptions.exists(e, e.check(''hostedcluster-validation'').allowed())'
          message: 'hostedcluster-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''hostedcluster-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(true) || variables.exceptions.exists(e, e.check(''hostedcluster-validation'').allowed())'
          message: 'hostedcluster-validation refuses this request: this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it.'
          messageExpression: 'true ? ''hostedcluster-validation refuses '' + variables.subject8 + '': this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name3
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller7
        - expression: '[''to '' + request.operation.lowerAscii() + '' '' + request.resource.resource + ''/'' + variables.name3].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '')'
          name: subject8
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            hostedcluster-validation deny 55df9fd6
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
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-policies-hostedcontrolplane-validation
  spec:
    applyBehavior: Apply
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
    patches:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-hostedcontrolplane-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-hostedcontrolplane-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      name: sre-hostedcontrolplane-validation
      patch: |
        webhooks:
        - matchConditions:
          - $patch: replace
          - expression: (request.userInfo.?username.orValue('') in ['system:anonymous', 'system:unauthenticated'] || (!([request.userInfo.?username.orValue('')].exists(s, (s in ['system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa', 'system:serviceaccount:kube-system:generic-garbage-collector', 'system:serviceaccount:hypershift:operator'] || ((s.startsWith('system:serviceaccount:') && s.endsWith(':cluster-api') && size(s) >= 34) || (s.startsWith('system:serviceaccount:') && s.endsWith(':control-plane-pki-operator') && size(s) >= 49))))) && !((request.operation == 'DELETE' && (request.userInfo.?username.orValue('') == 'system:serviceaccount:kube-system:pod-garbage-collector' || request.userInfo.?groups.orValue([]).exists(g, g == 'system:nodes')) && oldObject.?metadata.?deletionTimestamp.hasValue()))))
            name: guardbee-needs-the-server
          name: hostedcontrolplane-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
      patchType: strategic
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            hostedcontrolplane-validation deny 9ccc945f
        labels:
          guardbee.managed.openshift.io/guardrail: hostedcontrolplane-validation
        name: sre-hostedcontrolplane-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] || (!([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa'', ''system:serviceaccount:kube-system:generic-garbage-collector'', ''system:serviceaccount:hypershift:operator''] || ((s.startsWith(''system:serviceaccount:'') && s.endsWith('':cluster-api'') && size(s) >= 34) || (s.startsWith(''system:serviceaccount:'') && s.endsWith('':control-plane-pki-operator'') && size(s) >= 49))))) && !((request.operation == ''DELETE'' && (request.userInfo.?username.orValue('''') == ''system:serviceaccount:kube-system:pod-garbage-collector'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:nodes'')) && oldObject.?metadata.?deletionTimestamp.hasValue())))) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''hostedcontrolplane-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
        - expression: '!(variables.caller7) || variables.exceptions.exists(e, e.check(''hostedcontrolplane-validation'').allowed())'
          message: 'hostedcontrolplane-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''hostedcontrolplane-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(true) || variables.exceptions.exists(e, e.check(''hostedcontrolplane-validation'').allowed())'
          message: 'hostedcontrolplane-validation refuses this request: this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it.'
          messageExpression: 'true ? ''hostedcontrolplane-validation refuses '' + variables.subject8 + '': this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name3
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller7
        - expression: '[''to '' + request.operation.lowerAscii() + '' '' + request.resource.resource + ''/'' + variables.name3].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '')'
          name: subject8
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            hostedcontrolplane-validation deny 9ccc945f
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
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-policies-ingresscontroller-validation
  spec:
    applyBehavior: Apply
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
    patches:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-ingresscontroller-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-ingresscontroller-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      name: sre-ingresscontroller-validation
      patch: |
        webhooks:
        - matchConditions:
          - $patch: replace
          - expression: '(request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] || (!((([request.userInfo.?username.orValue('''')].exists(s, ((s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || s.startsWith(''kube:'') || (s.startsWith(''system:serviceaccount:'') && (s.startsWith(''system:serviceaccount:hive:'') || s.startsWith(''system:serviceaccount:hypershift:'') || s.startsWith(''system:serviceaccount:ocm:'') || s.startsWith(''system:serviceaccount:multicluster-engine:'') || s.startsWith(''system:serviceaccount:multicluster-hub:'') || s.startsWith(''system:serviceaccount:open-cluster-management:'') || s.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (s.startsWith(''system:'') && !((s in [''system:anonymous'', ''system:unauthenticated''] || (s.startsWith(''system:serviceaccount:'') || s.startsWith(''system:customer-break-glass:''))))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [request.?namespace.orValue('''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && (!([double((type(object) == map ? (has(object.spec) ? (type(object.spec) == map ? (has(object.spec.nodePlacement) ? (type(object.spec.nodePlacement) == map ? (has(object.spec.nodePlacement.tolerations) ? (type(object.spec.nodePlacement.tolerations) == list || type(object.spec.nodePlacement.tolerations) == map ? 530 * size(object.spec.nodePlacement.tolerations) : 0) : 0) : 0) : 0) : 0) : 0) : 0))].all(used, used <= 3998070.0 && [used + double((type(object) == map ? (has(object.spec) ? (type(object.spec) == map ? (has(object.spec.nodePlacement) ? (type(object.spec.nodePlacement) == map ? (has(object.spec.nodePlacement.tolerations) ? (type(object.spec.nodePlacement.tolerations) == list ? 1208 * size(object.spec.nodePlacement.tolerations) + object.spec.nodePlacement.tolerations.map(v0, (type(v0) == map ? (has(v0.effect) ? (type(v0.effect) == string || type(v0.effect) == list || type(v0.effect) == map ? 7 * size(v0.effect) : 0) : 0) + (has(v0.key) ? (type(v0.key) == string || type(v0.key) == list || type(v0.key) == map ? 7 * size(v0.key) : 0) : 0) : 0)).sum() : type(object.spec.nodePlacement.tolerations) == map ? 1208 * size(object.spec.nodePlacement.tolerations) : 0) : 0) : 0) : 0) : 0) : 0) : 0))].all(used, used <= 3998070.0))) || (!((request.operation != ''CREATE'' && oldObject != null && object.?spec.?nodePlacement.?tolerations == oldObject.?spec.?nodePlacement.?tolerations)) && (object.?spec.?nodePlacement.?tolerations.orValue(dyn(null)) == null ? [] : object.spec.nodePlacement.tolerations).map(t, {''key'': has(t.key) && t.key != '''' ? string(t.key) : has(t.operator) && t.operator == ''Exists'' ? ''every taint'' : '''', ''effect'': has(t.effect) ? string(t.effect) : ''''}).exists(t, t.key == ''every taint'' ? t.effect in ['''', ''NoSchedule''] : t.key.contains(''node-role.kubernetes.io/master'') || t.key.contains(''node-role.kubernetes.io/control-plane''))))))'
            name: guardbee-needs-the-server
          name: ingresscontroller-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
      patchType: strategic
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            ingresscontroller-validation deny 4d52b17c
        labels:
          guardbee.managed.openshift.io/guardrail: ingresscontroller-validation
        name: sre-ingresscontroller-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] || (!((([request.userInfo.?username.orValue('''')].exists(s, ((s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || s.startsWith(''kube:'') || (s.startsWith(''system:serviceaccount:'') && (s.startsWith(''system:serviceaccount:hive:'') || s.startsWith(''system:serviceaccount:hypershift:'') || s.startsWith(''system:serviceaccount:ocm:'') || s.startsWith(''system:serviceaccount:multicluster-engine:'') || s.startsWith(''system:serviceaccount:multicluster-hub:'') || s.startsWith(''system:serviceaccount:open-cluster-management:'') || s.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (s.startsWith(''system:'') && !((s in [''system:anonymous'', ''system:unauthenticated''] || (s.startsWith(''system:serviceaccount:'') || s.startsWith(''system:customer-break-glass:''))))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [request.?namespace.orValue('''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && ([double((type(object) == map ? (has(object.spec) ? (type(object.spec) == map ? (has(object.spec.nodePlacement) ? (type(object.spec.nodePlacement) == map ? (has(object.spec.nodePlacement.tolerations) ? (type(object.spec.nodePlacement.tolerations) == list || type(object.spec.nodePlacement.tolerations) == map ? 530 * size(object.spec.nodePlacement.tolerations) : 0) : 0) : 0) : 0) : 0) : 0) : 0))].all(used, used <= 3998070.0 && [used + double((type(object) == map ? (has(object.spec) ? (type(object.spec) == map ? (has(object.spec.nodePlacement) ? (type(object.spec.nodePlacement) == map ? (has(object.spec.nodePlacement.tolerations) ? (type(object.spec.nodePlacement.tolerations) == list ? 1208 * size(object.spec.nodePlacement.tolerations) + object.spec.nodePlacement.tolerations.map(v0, (type(v0) == map ? (has(v0.effect) ? (type(v0.effect) == string || type(v0.effect) == list || type(v0.effect) == map ? 7 * size(v0.effect) : 0) : 0) + (has(v0.key) ? (type(v0.key) == string || type(v0.key) == list || type(v0.key) == map ? 7 * size(v0.key) : 0) : 0) : 0)).sum() : type(object.spec.nodePlacement.tolerations) == map ? 1208 * size(object.spec.nodePlacement.tolerations) : 0) : 0) : 0) : 0) : 0) : 0) : 0))].all(used, used <= 3998070.0)) && (!((request.operation != ''CREATE'' && oldObject != null && object.?spec.?nodePlacement.?tolerations == oldObject.?spec.?nodePlacement.?tolerations)) && (object.?spec.?nodePlacement.?tolerations.orValue(dyn(null)) == null ? [] : object.spec.nodePlacement.tolerations).map(t, {''key'': has(t.key) && t.key != '''' ? string(t.key) : has(t.operator) && t.operator == ''Exists'' ? ''every taint'' : '''', ''effect'': has(t.effect) ? string(t.effect) : ''''}).exists(t, t.key == ''every taint'' ? t.effect in ['''', ''NoSchedule''] : t.key.contains(''node-role.kubernetes.io/master'') || t.key.contains(''node-role.kubernetes.io/control-plane'')))))) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''ingresscontroller-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
        - expression: '!(variables.caller10) || variables.exceptions.exists(e, e.check(''ingresscontroller-validation'').allowed())'
          message: 'ingresscontroller-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''ingresscontroller-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(variables.refuses16) || variables.exceptions.exists(e, e.check(''ingresscontroller-validation'').allowed())'
          message: 'ingresscontroller-validation refuses this request: routers may not run on control-plane nodes. Remove it from spec.nodePlacement, and use worker or infra nodes.'
          messageExpression: 'variables.refuses16 ? ''ingresscontroller-validation refuses '' + [variables.new14].map(l, [[0, 1, 2].map(i, i < size(l), string(l[i])).join('', '')].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '') + (size(l) > 3 ? '' and '' + string(size(l) - 3) + '' more'' : ''''))[0] + '': routers may not run on control-plane nodes. Remove it from spec.nodePlacement, and use worker or infra nodes.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller10
        - expression: request.operation != 'CREATE' && oldObject != null
          name: forgivable11
        - expression: '(object.?spec.?nodePlacement.?tolerations.orValue(dyn(null)) == null ? [] : object.spec.nodePlacement.tolerations).map(t, {''key'': has(t.key) && t.key != '''' ? string(t.key) : has(t.operator) && t.operator == ''Exists'' ? ''every taint'' : '''', ''effect'': has(t.effect) ? string(t.effect) : ''''}).filter(t, t.key == ''every taint'' ? t.effect in ['''', ''NoSchedule''] : t.key.contains(''node-role.kubernetes.io/master'') || t.key.contains(''node-role.kubernetes.io/control-plane'')).map(t, ''a toleration of '' + t.key + (t.effect == '''' ? '''' : '':'' + t.effect))'
          name: found12
        - expression: '(oldObject.?spec.?nodePlacement.?tolerations.orValue(dyn(null)) == null ? [] : oldObject.spec.nodePlacement.tolerations).map(t, {''key'': has(t.key) && t.key != '''' ? string(t.key) : has(t.operator) && t.operator == ''Exists'' ? ''every taint'' : '''', ''effect'': has(t.effect) ? string(t.effect) : ''''}).filter(t, t.key == ''every taint'' ? t.effect in ['''', ''NoSchedule''] : t.key.contains(''node-role.kubernetes.io/master'') || t.key.contains(''node-role.kubernetes.io/control-plane'')).map(t, ''a toleration of '' + t.key + (t.effect == '''' ? '''' : '':'' + t.effect))'
          name: old13
        - expression: '[dyn(variables.found12)].map(n, variables.forgivable11 ? [dyn(variables.old13)].map(o, [n.filter(x, !(x in o))].map(d, size(d) > 0 ? d : n.filter(x, size(n + o) > 100 ? size(n) > size(o) : size(n.filter(y, y == x)) > size(o.filter(y, y == x))))[0])[0] : n)[0]'
          name: new14
        - expression: '!((variables.forgivable11 && object.?spec.?nodePlacement.?tolerations == oldObject.?spec.?nodePlacement.?tolerations))'
          name: touched15
        - expression: (size(variables.found12) > 0 && variables.touched15 && size(variables.new14) > 0)
          name: refuses16
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            ingresscontroller-validation deny 4d52b17c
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
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-policies-manifestworks-validation
  spec:
    applyBehavior: Apply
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
    patches:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-manifestworks-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-manifestworks-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      name: sre-manifestworks-validation
      patch: |
        webhooks:
        - matchConditions:
          - $patch: replace
          - expression: (request.userInfo.?username.orValue('') in ['system:anonymous', 'system:unauthenticated'] || (!(request.userInfo.?username.orValue('') in ['system:serviceaccount:ocm:ocm', 'system:serviceaccount:kube-system:generic-garbage-collector', 'system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:multicluster-engine:ocm-foundation-sa', 'system:serviceaccount:multicluster-engine:managedcluster-import-controller-v2', 'system:serviceaccount:multicluster-hub:grc-policy-addon-sa']) && !((request.operation == 'DELETE' && (request.userInfo.?username.orValue('') == 'system:serviceaccount:kube-system:pod-garbage-collector' || request.userInfo.?groups.orValue([]).exists(g, g == 'system:nodes')) && oldObject.?metadata.?deletionTimestamp.hasValue()))))
            name: guardbee-needs-the-server
          name: manifestworks-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
      patchType: strategic
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            manifestworks-validation deny ead1814b
        labels:
          guardbee.managed.openshift.io/guardrail: manifestworks-validation
        name: sre-manifestworks-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] || (!(request.userInfo.?username.orValue('''') in [''system:serviceaccount:ocm:ocm'', ''system:serviceaccount:kube-system:generic-garbage-collector'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:multicluster-engine:ocm-foundation-sa'', ''system:serviceaccount:multicluster-engine:managedcluster-import-controller-v2'', ''system:serviceaccount:multicluster-hub:grc-policy-addon-sa'']) && !((request.operation == ''DELETE'' && (request.userInfo.?username.orValue('''') == ''system:serviceaccount:kube-system:pod-garbage-collector'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:nodes'')) && oldObject.?metadata.?deletionTimestamp.hasValue())))) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''manifestworks-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
        - expression: '!(variables.caller7) || variables.exceptions.exists(e, e.check(''manifestworks-validation'').allowed())'
          message: 'manifestworks-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''manifestworks-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(true) || variables.exceptions.exists(e, e.check(''manifestworks-validation'').allowed())'
          message: 'manifestworks-validation refuses this request: this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it.'
          messageExpression: 'true ? ''manifestworks-validation refuses '' + variables.subject8 + '': this would destroy part of a hosted cluster. Delete the cluster in OpenShift Cluster Manager, whose controllers remove it.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name3
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller7
        - expression: '[''to '' + request.operation.lowerAscii() + '' '' + request.resource.resource + ''/'' + variables.name3].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '')'
          name: subject8
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            manifestworks-validation deny ead1814b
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
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-policies.own
  spec:
    applyBehavior: Apply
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
    patches: []
    resourceApplyMode: Upsert
    resources: []
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/ring: default
      guardbee.managed.openshift.io/role: apply
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-apply-policies.part-02
  spec:
    applyBehavior: Apply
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
    patches:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-techpreviewnoupgrade-validation
      patch: |
        spec:
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-techpreviewnoupgrade-validation
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      name: sre-guardbee-protection
      patch: |
        spec:
          matchConditions:
          - $patch: replace
          - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || ((((has(request.namespace) ? request.namespace : '''') == ''openshift-validation-webhook'' && ((((request.resource.group == '''' && ((request.resource.resource in [''namespaces'', ''configmaps'', ''secrets'', ''serviceaccounts'', ''services'', ''endpoints'', ''pods'', ''bindings'', ''replicationcontrollers'', ''resourcequotas'', ''limitranges''] && (has(request.subResource) ? request.subResource : '''') == '''') || request.resource.resource in [''namespaces'', ''services'', ''replicationcontrollers''] || (request.resource.resource == ''serviceaccounts'' && (has(request.subResource) ? request.subResource : '''') == ''token'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''status'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''ephemeralcontainers'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''resize'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''binding'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''exec'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''attach'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''portforward'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''proxy''))) || (request.resource.group == ''discovery.k8s.io'' && (request.resource.resource == ''endpointslices'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''networking.k8s.io'' && (request.resource.resource == ''networkpolicies'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''policy'' && (request.resource.resource == ''poddisruptionbudgets'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''rbac.authorization.k8s.io'' && (request.resource.resource in [''roles'', ''rolebindings''] && (has(request.subResource) ? request.subResource : '''') == '''')) || request.resource.group in [''apps'', ''batch''] || (request.resource.group == ''autoscaling'' && (request.resource.resource == ''horizontalpodautoscalers'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''operators.coreos.com'' && (request.resource.resource in [''catalogsources'', ''clusterserviceversions'', ''installplans'', ''operatorgroups'', ''subscriptions''] && (has(request.subResource) ? request.subResource : '''') == ''''))) && !((((request.resource.group == '''' && (request.resource.resource in [''configmaps'', ''secrets''] && (has(request.subResource) ? request.subResource : '''') == '''')) && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, !((s in [''webhook-cert'', ''kube-root-ca.crt'', ''openshift-service-ca.crt''] || s.startsWith(''validation-webhook''))))) && request.userInfo.username.startsWith(''system:serviceaccount:'')))) || (request.resource.group == '''' && (request.resource.resource == ''secrets'' && (has(request.subResource) ? request.subResource : '''') == '''')))) || ((request.resource.group == ''admissionregistration.k8s.io'' && (request.resource.resource in [''validatingwebhookconfigurations'', ''mutatingwebhookconfigurations''] && (has(request.subResource) ? request.subResource : '''') == '''')) && request.operation in [''UPDATE'', ''DELETE'']) || ((request.resource.group == ''admissionregistration.k8s.io'' && (request.resource.resource == ''validatingwebhookconfigurations'' && (has(request.subResource) ? request.subResource : '''') == '''')) && request.operation in [''CREATE'', ''UPDATE''])) && !((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin''] || request.userInfo.username.startsWith(''kube:'')) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && !((request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:kube-system:'') || request.userInfo.username.startsWith(''system:serviceaccount:openshift-operator-lifecycle-manager:'') || request.userInfo.username.startsWith(''system:serviceaccount:openshift-package-operator:'') || request.userInfo.username.startsWith(''system:serviceaccount:openshift-service-ca:'')))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !((((request.resource.group == '''' && ((request.resource.resource in [''namespaces'', ''serviceaccounts'', ''secrets''] && (has(request.subResource) ? request.subResource : '''') == '''') || (request.resource.resource == ''namespaces'' && (has(request.subResource) ? request.subResource : '''') == ''finalize'') || (request.resource.resource == ''serviceaccounts'' && (has(request.subResource) ? request.subResource : '''') == ''token''))) || (request.resource.group == ''rbac.authorization.k8s.io'' && (request.resource.resource == ''rolebindings'' && (has(request.subResource) ? request.subResource : '''') == ''''))) && (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) && !((((request.resource.group == '''' && ((request.resource.resource in [''namespaces'', ''pods''] && (has(request.subResource) ? request.subResource : '''') == '''') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''status''))) && request.operation == ''UPDATE'') && (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:openshift-multus:'') || request.userInfo.username.startsWith(''system:serviceaccount:openshift-ovn-kubernetes:'') || request.userInfo.username.startsWith(''system:serviceaccount:openshift-sdn:''))))) && !((((request.resource.group == '''' && (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == '''')) && request.operation == ''DELETE'') && (request.userInfo.username.startsWith(''system:serviceaccount:openshift-machine-config-operator:'') || request.userInfo.username.startsWith(''system:serviceaccount:openshift-managed-upgrade-operator:'')))) && !(((request.resource.group == ''rbac.authorization.k8s.io'' && (request.resource.resource in [''roles'', ''rolebindings''] && (has(request.subResource) ? request.subResource : '''') == '''')) && request.userInfo.username.startsWith(''system:serviceaccount:openshift-rbac-permissions:''))) && !((((request.resource.group == ''rbac.authorization.k8s.io'' && (request.resource.resource in [''roles'', ''rolebindings''] && (has(request.subResource) ? request.subResource : '''') == '''')) && request.operation == ''DELETE'') && request.userInfo.username in [''system:serviceaccount:openshift-backplane-managed-scripts:osd-backplane'', ''system:serviceaccount:openshift-backplane:osd-delete-backplane-remediation-rbacs''])))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
            name: guardbee-must-judge
          matchConstraints:
            excludeResourceRules: null
            namespaceSelector:
              $patch: replace
              matchLabels:
                kubernetes.io/metadata.name: openshift-validation-webhook
            objectSelector:
              $patch: replace
          paramKind: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-guardbee-protection
      patch: |
        spec:
          matchResources: null
          paramRef: null
      patchType: strategic
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-serviceaccount-validation
      patch: |
        - op: test
          path: /metadata/annotations/guardbee.managed.openshift.io~1guardrails
          value: |
            serviceaccount-validation deny 445c43a6
      patchType: json
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      name: sre-guardbee-protection
      patch: |
        - op: test
          path: /metadata/annotations/guardbee.managed.openshift.io~1guardrails
          value: |
            guardbee-protection deny 600e2aa5
      patchType: json
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      name: sre-all.built-in
      patch: |
        webhooks:
        - matchConditions:
          - $patch: replace
          - expression: '[(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(objectName, ((!(([request.userInfo.?username.orValue('''')].exists(s, ((s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || s.startsWith(''kube:'') || (s.startsWith(''system:serviceaccount:'') && (s.startsWith(''system:serviceaccount:hive:'') || s.startsWith(''system:serviceaccount:hypershift:'') || s.startsWith(''system:serviceaccount:ocm:'') || s.startsWith(''system:serviceaccount:multicluster-engine:'') || s.startsWith(''system:serviceaccount:multicluster-hub:'') || s.startsWith(''system:serviceaccount:open-cluster-management:'') || s.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (s.startsWith(''system:'') && !((s in [''system:anonymous'', ''system:unauthenticated''] || (s.startsWith(''system:serviceaccount:'') || s.startsWith(''system:customer-break-glass:''))))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))))) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && (!([double((type(object) == map ? (has(object.subjects) ? (type(object.subjects) == list || type(object.subjects) == map ? 350 * size(object.subjects) : 0) : 0) : 0) + (type(oldObject) == map ? (has(oldObject.metadata) ? (type(oldObject.metadata) == map ? (has(oldObject.metadata.annotations) ? (type(oldObject.metadata.annotations) == list || type(oldObject.metadata.annotations) == map ? 250 * size(oldObject.metadata.annotations) : 0) : 0) : 0) : 0) + (has(oldObject.subjects) ? (type(oldObject.subjects) == list || type(oldObject.subjects) == map ? 350 * size(oldObject.subjects) : 0) : 0) : 0))].all(used, used <= 3994330.0 && [used + double((type(object) == map ? (has(object.metadata) ? (type(object.metadata) == map ? (has(object.metadata.ownerReferences) ? (type(object.metadata.ownerReferences) == list || type(object.metadata.ownerReferences) == map ? 110 * size(object.metadata.ownerReferences) : 0) : 0) : 0) : 0) + (has(object.subjects) ? (type(object.subjects) == list ? 930 * size(object.subjects) + object.subjects.map(v0, (type(v0) == map ? (v0[?"namespace"].hasValue() ? (type(v0["namespace"]) == string || type(v0["namespace"]) == list || type(v0["namespace"]) == map ? 3 * size(v0["namespace"]) : 0) : 0) : 0)).sum() : type(object.subjects) == map ? 930 * size(object.subjects) : 0) : 0) : 0) + (type(oldObject) == map ? (has(oldObject.metadata) ? (type(oldObject.metadata) == map ? (has(oldObject.metadata.annotations) ? (type(oldObject.metadata.annotations) == list ? 1521 * size(oldObject.metadata.annotations) + oldObject.metadata.annotations.map(v0, (type(v0) == string || type(v0) == list || type(v0) == map ? 9 * size(v0) : 0)).sum() : type(oldObject.metadata.annotations) == map ? 1521 * size(oldObject.metadata.annotations) + oldObject.metadata.annotations.map(v0, 9 * size(v0)).sum() : 0) : 0) + (has(oldObject.metadata.labels) ? (type(oldObject.metadata.labels) == list || type(oldObject.metadata.labels) == map ? 2340 * size(oldObject.metadata.labels) : 0) : 0) : 0) : 0) + (has(oldObject.subjects) ? (type(oldObject.subjects) == list ? 1150 * size(oldObject.subjects) + oldObject.subjects.map(v0, (type(v0) == map ? (v0[?"namespace"].hasValue() ? (type(v0["namespace"]) == string || type(v0["namespace"]) == list || type(v0["namespace"]) == map ? 4 * size(v0["namespace"]) : 0) : 0) : 0)).sum() : type(oldObject.subjects) == map ? 1150 * size(oldObject.subjects) : 0) : 0) : 0))].all(used, used <= 3994330.0))) || (((request.operation == ''UPDATE'' && ((request.operation != ''CREATE'' && oldObject != null && (size((oldObject.?subjects.orValue(dyn(null)) == null ? [] : oldObject.subjects).filter(s, s.?kind.orValue('''') == ''ServiceAccount'' && has(s.namespace) && (s.namespace == ''kube-system'' || s.namespace.startsWith(''openshift-'') && !(s.namespace in [''openshift-logging'', ''openshift-user-workload-monitoring'', ''openshift-operators'', ''openshift-backplane-managed-scripts'', ''openshift-gitops''])))) > 0)) || (request.operation != ''DELETE'' && object != null && (size((object.?subjects.orValue(dyn(null)) == null ? [] : object.subjects).filter(s, s.?kind.orValue('''') == ''ServiceAccount'' && has(s.namespace) && (s.namespace == ''kube-system'' || s.namespace.startsWith(''openshift-'') && !(s.namespace in [''openshift-logging'', ''openshift-user-workload-monitoring'', ''openshift-operators'', ''openshift-backplane-managed-scripts'', ''openshift-gitops''])))) > 0))) && ((request.operation != ''CREATE'' && oldObject != null && !((request.operation != ''DELETE'' && object != null && (object.?metadata.?annotations == oldObject.?metadata.?annotations && object.?metadata.?labels == oldObject.?metadata.?labels))) && ((oldObject.?metadata.?labels.orValue(dyn(null)) == null ? {} : oldObject.metadata.labels).exists(key, key in [''hive.openshift.io/managed'', ''kubernetes.io/bootstrapping''] || key == ''app.kubernetes.io/part-of'' && oldObject.metadata.labels[key] == ''openshift-monitoring'') || (oldObject.?metadata.?annotations.orValue(dyn(null)) == null ? {} : oldObject.metadata.annotations).exists(key, key.startsWith(''include.release.openshift.io/'')))) || ((object.?metadata.?annotations[?''oc.openshift.io/command''].orValue('''') == ''oc adm must-gather'' && !(oldObject.?metadata.?annotations[?''oc.openshift.io/command''].orValue('''') == ''oc adm must-gather'')) || (object.?metadata.?ownerReferences.orValue(dyn(null)) == null ? [] : object.metadata.ownerReferences).exists(owner, !(owner in dyn(oldObject.?metadata.?ownerReferences.orValue([]))))))) || (request.operation != ''CREATE'' && oldObject != null && !((request.operation != ''DELETE'' && object != null && object.?subjects == oldObject.?subjects)) && (oldObject.?subjects.orValue(dyn(null)) == null ? [] : oldObject.subjects).exists(s, s.?kind.orValue('''') == ''ServiceAccount'' && has(s.namespace) && (s.namespace == ''kube-system'' || s.namespace.startsWith(''openshift-'') && !(s.namespace in [''openshift-logging'', ''openshift-user-workload-monitoring'', ''openshift-operators'', ''openshift-backplane-managed-scripts'', ''openshift-gitops'']))))) && !(((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') == ''cluster-admin'' && (oldObject.?metadata.?annotations[?''oc.openshift.io/command''].orValue('''') == ''oc adm must-gather'')) || (request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:'') && (size((oldObject.?metadata.?labels.orValue(dyn(null)) == null ? {} : oldObject.metadata.labels).filter(key, key in [''hive.openshift.io/managed'', ''kubernetes.io/bootstrapping''] || key == ''app.kubernetes.io/part-of'' && oldObject.metadata.labels[key] == ''openshift-monitoring'') + (oldObject.?metadata.?annotations.orValue(dyn(null)) == null ? {} : oldObject.metadata.annotations).filter(key, key.startsWith(''include.release.openshift.io/''))) == 0)) || (objectName.startsWith(''system:openshift:scc:'') && (size((oldObject.?metadata.?labels.orValue(dyn(null)) == null ? {} : oldObject.metadata.labels).filter(key, key in [''hive.openshift.io/managed'', ''kubernetes.io/bootstrapping''] || key == ''app.kubernetes.io/part-of'' && oldObject.metadata.labels[key] == ''openshift-monitoring'') + (oldObject.?metadata.?annotations.orValue(dyn(null)) == null ? {} : oldObject.metadata.annotations).filter(key, key.startsWith(''include.release.openshift.io/''))) == 0)))) && !(((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue())))))) || request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated'']))'
            name: guardbee-needs-the-server
          name: clusterrolebindings-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '[(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(objectName, (((objectName in [''cluster-admin'', ''admin'', ''edit'', ''view'', ''system:admin'', ''system:node'', ''system:node-proxier'', ''system:kube-scheduler'', ''system:kube-controller-manager''] || objectName.startsWith(''backplane-'')) && !(([request.userInfo.?username.orValue('''')].exists(s, ((s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || s.startsWith(''kube:'') || (s.startsWith(''system:serviceaccount:'') && (s.startsWith(''system:serviceaccount:hive:'') || s.startsWith(''system:serviceaccount:hypershift:'') || s.startsWith(''system:serviceaccount:ocm:'') || s.startsWith(''system:serviceaccount:multicluster-engine:'') || s.startsWith(''system:serviceaccount:multicluster-hub:'') || s.startsWith(''system:serviceaccount:open-cluster-management:'') || s.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (s.startsWith(''system:'') && !((s in [''system:anonymous'', ''system:unauthenticated''] || (s.startsWith(''system:serviceaccount:'') || s.startsWith(''system:customer-break-glass:''))))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))))) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !((request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue()))) || request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated'']))'
            name: guardbee-needs-the-server
          name: clusterroles-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '[(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(objectName, ((objectName in [''alertmanagerconfigs.monitoring.coreos.com'', ''alertmanagers.monitoring.coreos.com'', ''podmonitors.monitoring.coreos.com'', ''probes.monitoring.coreos.com'', ''prometheusagents.monitoring.coreos.com'', ''prometheuses.monitoring.coreos.com'', ''prometheusrules.monitoring.coreos.com'', ''scrapeconfigs.monitoring.coreos.com'', ''servicemonitors.monitoring.coreos.com'', ''thanosrulers.monitoring.coreos.com''] && !((([request.userInfo.?username.orValue('''')].exists(s, (s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [request.?namespace.orValue('''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !(((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue())))) || (request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] && objectName in [''alertmanagerconfigs.monitoring.coreos.com'', ''alertmanagers.monitoring.coreos.com'', ''podmonitors.monitoring.coreos.com'', ''probes.monitoring.coreos.com'', ''prometheusagents.monitoring.coreos.com'', ''prometheuses.monitoring.coreos.com'', ''prometheusrules.monitoring.coreos.com'', ''scrapeconfigs.monitoring.coreos.com'', ''servicemonitors.monitoring.coreos.com'', ''thanosrulers.monitoring.coreos.com''])))'
            name: guardbee-needs-the-server
          name: customresourcedefinitions-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: (((request.operation != 'CREATE' && oldObject != null && (oldObject.?metadata.?labels[?'hive.openshift.io/managed'].hasValue() && oldObject.?metadata.?labels[?'hive.openshift.io/managed'].value() == 'true')) || (request.operation != 'DELETE' && object != null && (object.?metadata.?labels[?'hive.openshift.io/managed'].hasValue() && object.?metadata.?labels[?'hive.openshift.io/managed'].value() == 'true'))) && (request.userInfo.?username.orValue('') in ['system:anonymous', 'system:unauthenticated'] || (!(((request.userInfo.?username.orValue('') in ['backplane-cluster-admin', 'system:admin'] || request.userInfo.?username.orValue('').startsWith('kube:')) || request.userInfo.?groups.orValue([]).exists(g, g == 'system:serviceaccounts:openshift-backplane-srep'))) && !(request.userInfo.?username.orValue('') == 'system:serviceaccount:kube-system:generic-garbage-collector') && !((request.operation == 'DELETE' && request.userInfo.?username.orValue('') in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'])) && !(((request.operation == 'UPDATE' && ((([request.userInfo.?username.orValue('')].exists(s, (s in ['system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config', 'system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'] || (s.startsWith('system:serviceaccount:openshift-infra:') && !(s.startsWith('system:serviceaccount:openshift-infra:template-instance-'))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == 'system:serviceaccounts:openshift' || (g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-')))) && (g == 'system:serviceaccounts:openshift' || !(g in ['system:serviceaccounts:openshift-gitops', 'system:serviceaccounts:openshift-infra']))))) && [object, oldObject].all(o, o.all(k, k == 'metadata' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in ['finalizers', 'ownerReferences', 'managedFields', 'resourceVersion', 'generation'] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('') in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == 'DELETE' && oldObject.?metadata.?deletionTimestamp.hasValue()))))))
            name: guardbee-needs-the-server
          name: hiveownership-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
            matchLabels:
              hive.openshift.io/managed: "true"
        - matchConditions:
          - $patch: replace
          - expression: (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || (request.userInfo.username in ['system:anonymous', 'system:unauthenticated'] || !((request.userInfo.username == 'backplane-cluster-admin' || request.userInfo.groups.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep')))))
            name: guardbee-must-judge
          - expression: '((has(request.userInfo.username) ? request.userInfo.username : '''') in [''system:anonymous'', ''system:unauthenticated''] || (!(((has(request.userInfo.username) ? request.userInfo.username : '''') == ''backplane-cluster-admin'' || (has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : []).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && (!has(object.spec) || object.spec == null ? [] : has(object.spec.imageDigestMirrors) && object.spec.imageDigestMirrors != null ? object.spec.imageDigestMirrors : has(object.spec.imageTagMirrors) && object.spec.imageTagMirrors != null ? object.spec.imageTagMirrors : has(object.spec.repositoryDigestMirrors) && object.spec.repositoryDigestMirrors != null ? object.spec.repositoryDigestMirrors : []).exists(m, has(m.source) && (m.source in [''quay.io'', ''registry.access.redhat.com'', ''registry.redhat.io'', ''*.io'', ''*.com'', ''*.redhat.com'', ''*.access.redhat.com'', ''*.redhat.io''] || [''quay.io/'', ''registry.access.redhat.com/''].exists(prefix, m.source.startsWith(prefix))))))'
            name: guardbee-finds-something
          - expression: '(request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] || (!((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && (!([double((type(object) == map ? (has(object.spec) ? (type(object.spec) == map ? (has(object.spec.imageDigestMirrors) ? (type(object.spec.imageDigestMirrors) == list || type(object.spec.imageDigestMirrors) == map ? 340 * size(object.spec.imageDigestMirrors) : 0) : 0) + (has(object.spec.imageTagMirrors) ? (type(object.spec.imageTagMirrors) == list || type(object.spec.imageTagMirrors) == map ? 340 * size(object.spec.imageTagMirrors) : 0) : 0) + (has(object.spec.repositoryDigestMirrors) ? (type(object.spec.repositoryDigestMirrors) == list || type(object.spec.repositoryDigestMirrors) == map ? 340 * size(object.spec.repositoryDigestMirrors) : 0) : 0) : 0) : 0) : 0))].all(used, used <= 3997340.0 && [used + double((type(object) == map ? (has(object.spec) ? (type(object.spec) == map ? (has(object.spec.imageDigestMirrors) ? (type(object.spec.imageDigestMirrors) == list ? 314 * size(object.spec.imageDigestMirrors) + object.spec.imageDigestMirrors.map(v0, (type(v0) == map ? (has(v0.source) ? (type(v0.source) == string || type(v0.source) == list || type(v0.source) == map ? 2 * size(v0.source) : 0) : 0) : 0)).sum() : type(object.spec.imageDigestMirrors) == map ? 314 * size(object.spec.imageDigestMirrors) : 0) : 0) + (has(object.spec.imageTagMirrors) ? (type(object.spec.imageTagMirrors) == list ? 314 * size(object.spec.imageTagMirrors) + object.spec.imageTagMirrors.map(v0, (type(v0) == map ? (has(v0.source) ? (type(v0.source) == string || type(v0.source) == list || type(v0.source) == map ? 2 * size(v0.source) : 0) : 0) : 0)).sum() : type(object.spec.imageTagMirrors) == map ? 314 * size(object.spec.imageTagMirrors) : 0) : 0) + (has(object.spec.repositoryDigestMirrors) ? (type(object.spec.repositoryDigestMirrors) == list ? 314 * size(object.spec.repositoryDigestMirrors) + object.spec.repositoryDigestMirrors.map(v0, (type(v0) == map ? (has(v0.source) ? (type(v0.source) == string || type(v0.source) == list || type(v0.source) == map ? 2 * size(v0.source) : 0) : 0) : 0)).sum() : type(object.spec.repositoryDigestMirrors) == map ? 314 * size(object.spec.repositoryDigestMirrors) : 0) : 0) : 0) : 0) : 0))].all(used, used <= 3997340.0))) || (!((request.operation != ''CREATE'' && oldObject != null && object.?spec == oldObject.?spec)) && (!has(object.spec) || object.spec == null ? [] : has(object.spec.imageDigestMirrors) && object.spec.imageDigestMirrors != null ? object.spec.imageDigestMirrors : has(object.spec.imageTagMirrors) && object.spec.imageTagMirrors != null ? object.spec.imageTagMirrors : has(object.spec.repositoryDigestMirrors) && object.spec.repositoryDigestMirrors != null ? object.spec.repositoryDigestMirrors : []).exists(m, has(m.source) && (m.source in [''quay.io'', ''registry.access.redhat.com'', ''registry.redhat.io'', ''*.io'', ''*.com'', ''*.redhat.com'', ''*.access.redhat.com'', ''*.redhat.io''] || [''quay.io/'', ''registry.access.redhat.com/''].exists(prefix, m.source.startsWith(prefix)))) && !((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue())))))))) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''imagecontentpolicies-validation'').reason().contains("of ClusterRole \"sre-exception.")'
            name: guardbee-needs-the-server
          name: imagecontentpolicies-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: (request.userInfo.?username.orValue('') in ['system:anonymous', 'system:unauthenticated'] || (!((([request.userInfo.?username.orValue('')].exists(s, (s in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || (s.startsWith('system:serviceaccount:openshift-infra:') && !(s.startsWith('system:serviceaccount:openshift-infra:template-instance-'))))) || request.userInfo.?groups.orValue([]).exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || ((g == 'system:serviceaccounts:openshift' || (g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-')))) && (g == 'system:serviceaccounts:openshift' || !(g in ['system:serviceaccounts:openshift-gitops', 'system:serviceaccounts:openshift-infra'])))))) && !(((request.userInfo.?username.orValue('').startsWith('system:serviceaccount:openshift-apiserver:') && (request.operation == 'CREATE' && [request.?namespace.orValue('')].exists(s, (s == 'default' || !((s in ['', 'configure-goalert-operator', 'dedicated-admin', 'default', 'goalert', 'hive', 'hypershift', 'keycloak', 'multicluster-engine', 'multicluster-hub', 'ocm', 'open-cluster-management', 'openshift'] || s.startsWith('kube-') || s.startsWith('open-cluster-management-') || s.startsWith('openshift-') || s.startsWith('redhat-'))))))) && !((request.userInfo.?username.orValue('') == 'backplane-cluster-admin' || request.userInfo.?groups.orValue([]).exists(g, g == 'system:serviceaccounts:openshift-backplane-srep'))))))) && !((request.operation == 'DELETE' && request.userInfo.?username.orValue('') in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'])) && !(((request.operation == 'UPDATE' && ((([request.userInfo.?username.orValue('')].exists(s, (s in ['system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config', 'system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'] || (s.startsWith('system:serviceaccount:openshift-infra:') && !(s.startsWith('system:serviceaccount:openshift-infra:template-instance-'))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == 'system:serviceaccounts:openshift' || (g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-')))) && (g == 'system:serviceaccounts:openshift' || !(g in ['system:serviceaccounts:openshift-gitops', 'system:serviceaccounts:openshift-infra']))))) && [object, oldObject].all(o, o.all(k, k == 'metadata' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in ['finalizers', 'ownerReferences', 'managedFields', 'resourceVersion', 'generation'] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('') in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == 'DELETE' && oldObject.?metadata.?deletionTimestamp.hasValue())))))
            name: guardbee-needs-the-server
          name: ingress-config-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '[(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(objectName, (((request.resource.group == ''project.openshift.io'' && (request.resource.resource in [''projects'', ''projectrequests''] && request.?subResource.orValue('''') == '''')) && (!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || (((([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, (s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'') || s.startsWith(''openshift-backplane-'') || s.startsWith(''openshift-sre-''))) && (request.operation in [''CREATE'', ''DELETE''] || !(((request.resource.group == ''project.openshift.io'' && (request.resource.resource == ''projectrequests'' && (has(request.subResource) ? request.subResource : '''') == '''')) && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s in [''default'', ''keycloak'', ''goalert'', ''configure-goalert-operator'']))))) || request.operation == ''CREATE'' || request.operation in [''CREATE'', ''UPDATE'']) && !(((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || request.userInfo.username.startsWith(''kube:'')) || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-'')))) || request.userInfo.groups.exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !((((request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'') && ((request.resource.group == '''' && (request.resource.resource == ''namespaces'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''project.openshift.io'' && (request.resource.resource == ''projects'' && (has(request.subResource) ? request.subResource : '''') == '''')))) || (request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [(has(request.namespace) ? request.namespace : '''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-'')))))))) && !((request.userInfo.username == ''backplane-cluster-admin'' || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && !(request.userInfo.groups.exists(g, g == ''cluster-admins'')) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !((request.operation == ''UPDATE'' && request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:''))) && !((request.operation in [''CREATE'', ''UPDATE''] && request.userInfo.username.startsWith(''system:serviceaccount:openshift-gitops:''))) && !(((request.operation == ''DELETE'' && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, (s in [''keycloak'', ''openshift-logging'', ''openshift-compliance'', ''openshift-file-integrity'', ''openshift-operators-redhat''] || s.startsWith(''redhat-'')))) && request.userInfo.username.startsWith(''system:serviceaccount:openshift-gitops:''))) && !(([(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, s.startsWith(''redhat-'')) && request.userInfo.groups.exists(g, g == ''layered-sre-cluster-admins'')))) || request.userInfo.username in [''system:anonymous'', ''system:unauthenticated'']))) || (((((objectName in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || objectName.startsWith(''kube-'') || objectName.startsWith(''redhat-'') || objectName.startsWith(''openshift-backplane-'') || objectName.startsWith(''openshift-sre-'')) && ((request.operation in [''CREATE'', ''DELETE''] && (has(request.userInfo.username) && request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:'')) && !((((request.operation == ''CREATE'' && objectName in [''keycloak'', ''goalert'', ''configure-goalert-operator'']) && (object.?metadata.?annotations[?''openshift.io/requester''].hasValue() && !object.?metadata.?labels[?''hive.openshift.io/managed''].hasValue())) || ((request.operation in [''UPDATE'', ''DELETE''] && objectName in [''keycloak'', ''goalert'', ''configure-goalert-operator'']) && (oldObject.?metadata.?annotations[?''openshift.io/requester''].hasValue() && !oldObject.?metadata.?labels[?''hive.openshift.io/managed''].hasValue()))))) || ((!(has(request.userInfo.username) && request.userInfo.username.startsWith(''system:serviceaccount:openshift-apiserver:''))) && !(((request.operation in [''UPDATE'', ''DELETE''] && objectName in [''keycloak'', ''goalert'', ''configure-goalert-operator'']) && (oldObject.?metadata.?annotations[?''openshift.io/requester''].hasValue() && !oldObject.?metadata.?labels[?''hive.openshift.io/managed''].hasValue()))) && !(((request.resource.group == ''project.openshift.io'' && (request.resource.resource == ''projectrequests'' && request.?subResource.orValue('''') == '''')) && objectName in [''default'', ''keycloak'', ''goalert'', ''configure-goalert-operator'']))))) || (request.operation == ''CREATE'' && (((objectName in [''dedicated-admin'', ''hive'', ''hypershift'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || objectName.startsWith(''kube-'') || objectName.startsWith(''open-cluster-management-'') || objectName.startsWith(''openshift-'') || objectName.startsWith(''redhat-'')) && !(objectName.startsWith(''openshift-'')) && !((([request.userInfo.?username.orValue('''')].exists(s, ((s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || s.startsWith(''kube:'') || (s.startsWith(''system:serviceaccount:'') && (s.startsWith(''system:serviceaccount:hive:'') || s.startsWith(''system:serviceaccount:hypershift:'') || s.startsWith(''system:serviceaccount:ocm:'') || s.startsWith(''system:serviceaccount:multicluster-engine:'') || s.startsWith(''system:serviceaccount:multicluster-hub:'') || s.startsWith(''system:serviceaccount:open-cluster-management:'') || s.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (s.startsWith(''system:'') && !((s in [''system:anonymous'', ''system:unauthenticated''] || (s.startsWith(''system:serviceaccount:'') || s.startsWith(''system:customer-break-glass:''))))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !((((request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:'') && ((request.resource.group == '''' && (request.resource.resource == ''namespaces'' && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''project.openshift.io'' && (request.resource.resource == ''projects'' && request.?subResource.orValue('''') == '''')))) || (request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [request.?namespace.orValue('''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-'')))))))) && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')))))))) || (objectName in [''com'', ''io'', ''in'']))) || (request.operation in [''CREATE'', ''UPDATE''] && [''managed.openshift.io/storage-pv-quota-exempt'', ''managed.openshift.io/service-lb-quota-exempt''].exists(key, object.?metadata.?labels[?key] != oldObject.?metadata.?labels[?key]))) && !((([request.userInfo.?username.orValue('''')].exists(s, ((s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || s.startsWith(''kube:'')) || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !((((request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:'') && ((request.resource.group == '''' && (request.resource.resource == ''namespaces'' && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''project.openshift.io'' && (request.resource.resource == ''projects'' && request.?subResource.orValue('''') == '''')))) || (request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [request.?namespace.orValue('''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-'')))))))) && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && !(request.userInfo.?groups.orValue([]).exists(g, g == ''cluster-admins'')) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !((request.operation == ''UPDATE'' && request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:''))) && !((request.operation in [''CREATE'', ''UPDATE''] && request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-gitops:''))) && !(((request.operation == ''DELETE'' && (objectName in [''keycloak'', ''openshift-logging'', ''openshift-compliance'', ''openshift-file-integrity'', ''openshift-operators-redhat''] || objectName.startsWith(''redhat-''))) && request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-gitops:''))) && !((objectName.startsWith(''redhat-'') && request.userInfo.?groups.orValue([]).exists(g, g == ''layered-sre-cluster-admins''))) && !(((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue())))) || request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''])))'
            name: guardbee-needs-the-server
          name: namespace-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '(request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] || (!((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && !(request.userInfo.?username.orValue('''') in [''system:serviceaccount:openshift-network-operator:cluster-network-operator'', ''system:serviceaccount:openshift-managed-upgrade-operator:managed-upgrade-operator'']) && (!([double((type(oldObject) == map ? (has(oldObject.spec) ? (type(oldObject.spec) == map ? (has(oldObject.spec.migration) ? (type(oldObject.spec.migration) == string || type(oldObject.spec.migration) == list || type(oldObject.spec.migration) == map ? size(oldObject.spec.migration) : 0) : 0) : 0) : 0) : 0))].all(used, used <= 3999079.0)) || (!(object.?spec.?migration.orValue(dyn(null)) == oldObject.?spec.?migration.orValue(dyn(null))) && !((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))))))))'
            name: guardbee-needs-the-server
          name: network-operator-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: (([request.?namespace.orValue('')].exists(s, (s in ['default', 'openshift', 'dedicated-admin', 'goalert', 'configure-goalert-operator', 'keycloak', 'openshift-acm-policies', 'openshift-addon-operator', 'openshift-apiserver', 'openshift-apiserver-operator', 'openshift-aqua', 'openshift-authentication', 'openshift-authentication-operator', 'openshift-aws-vpce-operator', 'openshift-backplane', 'openshift-backplane-cee', 'openshift-backplane-csa', 'openshift-backplane-cse', 'openshift-backplane-csm', 'openshift-backplane-managed-scripts', 'openshift-backplane-mobb', 'openshift-backplane-srep', 'openshift-backplane-srep-ro', 'openshift-backplane-tam', 'openshift-catalogd', 'openshift-cloud-controller-manager', 'openshift-cloud-controller-manager-operator', 'openshift-cloud-credential-operator', 'openshift-cloud-ingress-operator', 'openshift-cloud-network-config-controller', 'openshift-cluster-api', 'openshift-cluster-csi-drivers', 'openshift-cluster-machine-approver', 'openshift-cluster-node-tuning-operator', 'openshift-cluster-olm-operator', 'openshift-cluster-samples-operator', 'openshift-cluster-storage-operator', 'openshift-cluster-version', 'openshift-codeready-workspaces', 'openshift-compliance', 'openshift-compliance-monkey', 'openshift-config', 'openshift-config-managed', 'openshift-config-operator', 'openshift-console', 'openshift-console-operator', 'openshift-console-user-settings', 'openshift-container-security', 'openshift-controller-manager', 'openshift-controller-manager-operator', 'openshift-custom-domains-operator', 'openshift-customer-monitoring', 'openshift-deployment-validation-operator', 'openshift-dns', 'openshift-dns-operator', 'openshift-etcd', 'openshift-etcd-operator', 'openshift-file-integrity', 'openshift-frr-k8s', 'openshift-host-network', 'openshift-image-registry', 'openshift-ingress', 'openshift-ingress-canary', 'openshift-ingress-operator', 'openshift-insights', 'openshift-kni-infra', 'openshift-kube-apiserver', 'openshift-kube-apiserver-operator', 'openshift-kube-controller-manager', 'openshift-kube-controller-manager-operator', 'openshift-kube-scheduler', 'openshift-kube-scheduler-operator', 'openshift-kube-storage-version-migrator', 'openshift-kube-storage-version-migrator-operator', 'openshift-logging', 'openshift-machine-api', 'openshift-machine-config-operator', 'openshift-managed-node-metadata-operator', 'openshift-managed-upgrade-operator', 'openshift-marketplace', 'openshift-monitoring', 'openshift-multus', 'openshift-must-gather-operator', 'openshift-network-console', 'openshift-network-diagnostics', 'openshift-network-node-identity', 'openshift-network-operator', 'openshift-nutanix-infra', 'openshift-oauth-apiserver', 'openshift-observability-operator', 'openshift-ocm-agent-operator', 'openshift-openstack-infra', 'openshift-operator-controller', 'openshift-operator-lifecycle-manager', 'openshift-operators', 'openshift-operators-redhat', 'openshift-osd-metrics', 'openshift-ovirt-infra', 'openshift-ovn-kubernetes', 'openshift-platform-operators', 'openshift-rbac-permissions', 'openshift-route-controller-manager', 'openshift-route-monitor-operator', 'openshift-scanning', 'openshift-sdn', 'openshift-security', 'openshift-service-ca', 'openshift-service-ca-operator', 'openshift-splunk-forwarder-operator', 'openshift-sre-pruning', 'openshift-suricata', 'openshift-user-workload-monitoring', 'openshift-validation-webhook', 'openshift-velero', 'openshift-vsphere-infra'] || s.startsWith('kube-') || s.startsWith('redhat-') || s.startsWith('openshift-backplane-') || s.startsWith('openshift-sre-'))) && (!(request.?namespace.orValue('') == 'openshift-ingress') || (request.?namespace.orValue('') == 'openshift-ingress' && ((request.operation != 'CREATE' && oldObject != null && (oldObject.?spec.?podSelector.?matchLabels[?'ingresscontroller.operator.openshift.io/deployment-ingresscontroller'].orValue('default') == 'default')) || (request.operation != 'DELETE' && object != null && (object.?spec.?podSelector.?matchLabels[?'ingresscontroller.operator.openshift.io/deployment-ingresscontroller'].orValue('default') == 'default'))))) && !(([request.userInfo.?username.orValue('')].exists(s, (s in ['backplane-cluster-admin', 'system:admin', 'system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config'] || (s.startsWith('system:serviceaccount:openshift-infra:') && !(s.startsWith('system:serviceaccount:openshift-infra:template-instance-'))))) || request.userInfo.?groups.orValue([]).exists(g, (g == 'system:serviceaccounts:openshift-backplane-srep' || ((g == 'system:serviceaccounts:openshift' || (g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-')))) && (g == 'system:serviceaccounts:openshift' || !(g in ['system:serviceaccounts:openshift-gitops', 'system:serviceaccounts:openshift-infra']))))))) && !((request.operation == 'DELETE' && request.userInfo.?username.orValue('') in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'])) && !(((request.operation == 'UPDATE' && ((([request.userInfo.?username.orValue('')].exists(s, (s in ['system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config', 'system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'] || (s.startsWith('system:serviceaccount:openshift-infra:') && !(s.startsWith('system:serviceaccount:openshift-infra:template-instance-'))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == 'system:serviceaccounts:openshift' || (g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-')))) && (g == 'system:serviceaccounts:openshift' || !(g in ['system:serviceaccounts:openshift-gitops', 'system:serviceaccounts:openshift-infra']))))) && [object, oldObject].all(o, o.all(k, k == 'metadata' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in ['finalizers', 'ownerReferences', 'managedFields', 'resourceVersion', 'generation'] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('') in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == 'DELETE' && oldObject.?metadata.?deletionTimestamp.hasValue())))) || request.userInfo.?username.orValue('') in ['system:anonymous', 'system:unauthenticated'])
            name: guardbee-needs-the-server
          name: networkpolicies-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '((!((([request.userInfo.?username.orValue('''')].exists(s, ((s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || s.startsWith(''kube:'') || (s.startsWith(''system:serviceaccount:'') && (s.startsWith(''system:serviceaccount:hive:'') || s.startsWith(''system:serviceaccount:hypershift:'') || s.startsWith(''system:serviceaccount:ocm:'') || s.startsWith(''system:serviceaccount:multicluster-engine:'') || s.startsWith(''system:serviceaccount:multicluster-hub:'') || s.startsWith(''system:serviceaccount:open-cluster-management:'') || s.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (s.startsWith(''system:'') && !((s in [''system:anonymous'', ''system:unauthenticated''] || (s.startsWith(''system:serviceaccount:'') || s.startsWith(''system:customer-break-glass:''))))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [request.?namespace.orValue('''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && ((!([double((type(object) == map ? (has(object.metadata) ? (type(object.metadata) == map ? (has(object.metadata.labels) ? (type(object.metadata.labels) == list || type(object.metadata.labels) == map ? 680 * size(object.metadata.labels) : 0) : 0) + (has(object.metadata.ownerReferences) ? (type(object.metadata.ownerReferences) == list || type(object.metadata.ownerReferences) == map ? 110 * size(object.metadata.ownerReferences) : 0) : 0) : 0) : 0) : 0) + (type(oldObject) == map ? (has(oldObject.metadata) ? (type(oldObject.metadata) == map ? (has(oldObject.metadata.labels) ? (type(oldObject.metadata.labels) == list || type(oldObject.metadata.labels) == map ? 680 * size(oldObject.metadata.labels) : 0) : 0) : 0) : 0) + (has(oldObject.spec) ? (type(oldObject.spec) == map ? (has(oldObject.spec.taints) ? (type(oldObject.spec.taints) == string || type(oldObject.spec.taints) == list || type(oldObject.spec.taints) == map ? size(oldObject.spec.taints) : 0) : 0) + (has(oldObject.spec.unschedulable) ? (type(oldObject.spec.unschedulable) == string || type(oldObject.spec.unschedulable) == list || type(oldObject.spec.unschedulable) == map ? size(oldObject.spec.unschedulable) : 0) : 0) : 0) : 0) : 0))].all(used, used <= 3996319.0)) || ((request.operation in [''CREATE'', ''UPDATE''] && ((request.operation != ''CREATE'' && oldObject != null && ([''node-role.kubernetes.io/master'', ''node-role.kubernetes.io/control-plane'', ''node-role.kubernetes.io/infra''].exists(role, oldObject.?metadata.?labels[?role].hasValue()))) || (request.operation != ''DELETE'' && object != null && ([''node-role.kubernetes.io/master'', ''node-role.kubernetes.io/control-plane'', ''node-role.kubernetes.io/infra''].exists(role, object.?metadata.?labels[?role].hasValue())))) && !((request.operation == ''UPDATE'' && request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:'') && (object.?spec.?unschedulable.orValue(false) == oldObject.?spec.?unschedulable.orValue(false) && (object.?spec.?taints.orValue(dyn(null)) == null ? [] : object.spec.taints) == (oldObject.?spec.?taints.orValue(dyn(null)) == null ? [] : oldObject.spec.taints) && ((object.?metadata.?labels.orValue(dyn(null)) == null ? {} : object.metadata.labels).filter(key, key.startsWith(''node-role.kubernetes.io/'')) + (oldObject.?metadata.?labels.orValue(dyn(null)) == null ? {} : oldObject.metadata.labels).filter(key, key.startsWith(''node-role.kubernetes.io/''))).all(key, object.?metadata.?labels[?key] == oldObject.?metadata.?labels[?key]))))) || (request.operation == ''UPDATE'' && (object.?metadata.?ownerReferences.orValue(dyn(null)) == null ? [] : object.metadata.ownerReferences).exists(owner, !(owner in dyn(oldObject.?metadata.?ownerReferences.orValue([])))) && !((request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:'') && (![''node-role.kubernetes.io/master'', ''node-role.kubernetes.io/control-plane'', ''node-role.kubernetes.io/infra''].exists(role, oldObject.?metadata.?labels[?role].hasValue()))))))) || (request.operation == ''DELETE'' && !((request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:'') && (![''node-role.kubernetes.io/master'', ''node-role.kubernetes.io/control-plane'', ''node-role.kubernetes.io/infra''].exists(role, oldObject.?metadata.?labels[?role].hasValue())))))) && !(((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue())))) || (request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] && (request.operation == ''DELETE'' || request.operation in [''CREATE'', ''UPDATE''] || request.operation == ''UPDATE'')))'
            name: guardbee-needs-the-server
          name: node-validation-osd.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions: null
          name: pod-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
            matchExpressions:
            - key: guardbee.managed.openshift.io/parked
              operator: Exists
            - key: guardbee.managed.openshift.io/parked
              operator: DoesNotExist
        - matchConditions:
          - $patch: replace
          - expression: '(([request.?namespace.orValue('''')].exists(s, (s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'') || s.startsWith(''openshift-backplane-'') || s.startsWith(''openshift-sre-''))) && !(request.?namespace.orValue('''') in [''openshift-customer-monitoring'', ''openshift-user-workload-monitoring'']) && !(((request.operation == ''CREATE'' ? object.?metadata.?labels[?''app.kubernetes.io/name''].orValue('''') : oldObject.?metadata.?labels[?''app.kubernetes.io/name''].orValue('''')) == ''stackrox'')) && !((([request.userInfo.?username.orValue('''')].exists(s, ((s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || s.startsWith(''kube:'')) || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [request.?namespace.orValue('''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))))))) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !(((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue())))) || request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''])'
            name: guardbee-needs-the-server
          name: prometheusrule-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '[(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(objectName, (((((((request.resource.group == '''' && (request.resource.resource == ''configmaps'' && request.?subResource.orValue('''') == '''')) && request.?namespace.orValue('''') == ''openshift-config'' && objectName == ''user-ca-bundle'') || ((request.resource.group in [''machine.openshift.io'', ''cloudcredential.openshift.io'', ''managed.openshift.io'', ''addons.managed.openshift.io'', ''cloudingress.managed.openshift.io'', ''ocmagent.managed.openshift.io'', ''splunkforwarder.managed.openshift.io'', ''upgrade.managed.openshift.io''] || (request.resource.group == ''autoscaling.openshift.io'' && (request.resource.resource in [''clusterautoscalers'', ''machineautoscalers''] && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''config.openshift.io'' && (request.resource.resource in [''schedulers'', ''apiservers'', ''proxies''] && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''operator.openshift.io'' && (request.resource.resource in [''kubeapiservers'', ''openshiftapiservers''] && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''network.openshift.io'' && ((request.resource.resource == ''netnamespaces'' && request.?subResource.orValue('''') == '''') || request.resource.resource == ''netnamespaces''))) && !((((request.resource.group == ''network.openshift.io'' && request.resource.resource == ''netnamespaces'') && request.operation in [''CREATE'', ''UPDATE''] && !((objectName in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || objectName.startsWith(''kube-'') || objectName.startsWith(''redhat-'') || objectName.startsWith(''openshift-backplane-'') || objectName.startsWith(''openshift-sre-'')))) && request.userInfo.?groups.orValue([]).exists(g, g in [''cluster-admins'', ''dedicated-admins'', ''system:serviceaccounts:dedicated-admin'']) && (!(objectName in [''com'', ''io'', ''in''])))) && !(((request.resource.group == ''cloudcredential.openshift.io'' && request.resource.resource == ''credentialsrequests'') && request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:''))) && !(((request.resource.group == ''managed.openshift.io'' && request.resource.resource == ''customdomains'') && request.userInfo.?groups.orValue([]).exists(g, g in [''cluster-admins'', ''dedicated-admins'', ''system:serviceaccounts:dedicated-admin'']))))) && !((([request.userInfo.?username.orValue('''')].exists(s, ((s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || s.startsWith(''kube:'') || (s.startsWith(''system:serviceaccount:'') && (s.startsWith(''system:serviceaccount:hive:'') || s.startsWith(''system:serviceaccount:hypershift:'') || s.startsWith(''system:serviceaccount:ocm:'') || s.startsWith(''system:serviceaccount:multicluster-engine:'') || s.startsWith(''system:serviceaccount:multicluster-hub:'') || s.startsWith(''system:serviceaccount:open-cluster-management:'') || s.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (s.startsWith(''system:'') && !((s in [''system:anonymous'', ''system:unauthenticated''] || (s.startsWith(''system:serviceaccount:'') || s.startsWith(''system:customer-break-glass:''))))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [request.?namespace.orValue('''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')))))))) || ((request.resource.group == ''config.openshift.io'' && ((request.resource.resource == ''clusterversions'' && request.?subResource.orValue('''') == '''') || (request.resource.resource == ''clusterversions'' && request.?subResource.orValue('''') == ''status''))) && !([request.userInfo.?username.orValue('''')].exists(s, (s.startsWith(''kube:'') || (s.startsWith(''system:'') && !((s in [''system:anonymous'', ''system:unauthenticated''] || (s.startsWith(''system:serviceaccount:'') || s.startsWith(''system:customer-break-glass:'')))))))) && !((request.userInfo.?username.orValue('''') == ''system:serviceaccount:openshift-managed-upgrade-operator:managed-upgrade-operator'' || request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-cluster-version:'')))) || ((request.resource.group == ''machineconfiguration.openshift.io'' && (request.resource.resource in [''machineconfigs'', ''machineconfigpools''] && request.?subResource.orValue('''') == '''')) && !(request.userInfo.?username.orValue('''') == ''system:admin'') && !(((request.userInfo.?username.orValue('''') in [''system:serviceaccount:openshift-cluster-node-tuning-operator:cluster-node-tuning-operator'', ''system:serviceaccount:openshift-sandboxed-containers-operator:default''] || request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-machine-config-operator:'')) || request.userInfo.?groups.orValue([]).exists(g, g == ''cluster-admins''))))) && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !(((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue())))) || (request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] && (((request.resource.group == '''' && (request.resource.resource == ''configmaps'' && request.?subResource.orValue('''') == '''')) && request.?namespace.orValue('''') == ''openshift-config'' && objectName == ''user-ca-bundle'') || (request.resource.group in [''machine.openshift.io'', ''cloudcredential.openshift.io'', ''managed.openshift.io'', ''addons.managed.openshift.io'', ''cloudingress.managed.openshift.io'', ''ocmagent.managed.openshift.io'', ''splunkforwarder.managed.openshift.io'', ''upgrade.managed.openshift.io''] || (request.resource.group == ''autoscaling.openshift.io'' && (request.resource.resource in [''clusterautoscalers'', ''machineautoscalers''] && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''config.openshift.io'' && (request.resource.resource in [''schedulers'', ''apiservers'', ''proxies''] && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''operator.openshift.io'' && (request.resource.resource in [''kubeapiservers'', ''openshiftapiservers''] && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''network.openshift.io'' && ((request.resource.resource == ''netnamespaces'' && request.?subResource.orValue('''') == '''') || request.resource.resource == ''netnamespaces''))) || (request.resource.group == ''config.openshift.io'' && ((request.resource.resource == ''clusterversions'' && request.?subResource.orValue('''') == '''') || (request.resource.resource == ''clusterversions'' && request.?subResource.orValue('''') == ''status''))) || (request.resource.group == ''machineconfiguration.openshift.io'' && (request.resource.resource in [''machineconfigs'', ''machineconfigpools''] && request.?subResource.orValue('''') == ''''))))))'
            name: guardbee-needs-the-server
          name: regular-user-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '[(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(objectName, (((((((request.resource.group == '''' && (request.resource.resource == ''configmaps'' && request.?subResource.orValue('''') == '''')) && request.?namespace.orValue('''') == ''openshift-config'' && objectName == ''user-ca-bundle'') || ((request.resource.group in [''machine.openshift.io'', ''cloudcredential.openshift.io'', ''managed.openshift.io'', ''addons.managed.openshift.io'', ''cloudingress.managed.openshift.io'', ''ocmagent.managed.openshift.io'', ''splunkforwarder.managed.openshift.io'', ''upgrade.managed.openshift.io''] || (request.resource.group == ''autoscaling.openshift.io'' && (request.resource.resource in [''clusterautoscalers'', ''machineautoscalers''] && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''config.openshift.io'' && (request.resource.resource in [''schedulers'', ''apiservers'', ''proxies''] && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''operator.openshift.io'' && (request.resource.resource in [''kubeapiservers'', ''openshiftapiservers''] && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''network.openshift.io'' && ((request.resource.resource == ''netnamespaces'' && request.?subResource.orValue('''') == '''') || request.resource.resource == ''netnamespaces''))) && !((((request.resource.group == ''network.openshift.io'' && request.resource.resource == ''netnamespaces'') && request.operation in [''CREATE'', ''UPDATE''] && !((objectName in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || objectName.startsWith(''kube-'') || objectName.startsWith(''redhat-'') || objectName.startsWith(''openshift-backplane-'') || objectName.startsWith(''openshift-sre-'')))) && request.userInfo.?groups.orValue([]).exists(g, g in [''cluster-admins'', ''dedicated-admins'', ''system:serviceaccounts:dedicated-admin'']) && (!(objectName in [''com'', ''io'', ''in''])))) && !(((request.resource.group == ''cloudcredential.openshift.io'' && request.resource.resource == ''credentialsrequests'') && request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:''))) && !(((request.resource.group == ''managed.openshift.io'' && request.resource.resource == ''customdomains'') && request.userInfo.?groups.orValue([]).exists(g, g in [''cluster-admins'', ''dedicated-admins'', ''system:serviceaccounts:dedicated-admin'']))))) && !((([request.userInfo.?username.orValue('''')].exists(s, ((s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || s.startsWith(''kube:'') || (s.startsWith(''system:serviceaccount:'') && (s.startsWith(''system:serviceaccount:hive:'') || s.startsWith(''system:serviceaccount:hypershift:'') || s.startsWith(''system:serviceaccount:ocm:'') || s.startsWith(''system:serviceaccount:multicluster-engine:'') || s.startsWith(''system:serviceaccount:multicluster-hub:'') || s.startsWith(''system:serviceaccount:open-cluster-management:'') || s.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (s.startsWith(''system:'') && !((s in [''system:anonymous'', ''system:unauthenticated''] || (s.startsWith(''system:serviceaccount:'') || s.startsWith(''system:customer-break-glass:''))))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra''])))))) && !(((request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-apiserver:'') && (request.operation == ''CREATE'' && [request.?namespace.orValue('''')].exists(s, (s == ''default'' || !((s in ['''', ''configure-goalert-operator'', ''dedicated-admin'', ''default'', ''goalert'', ''hive'', ''hypershift'', ''keycloak'', ''multicluster-engine'', ''multicluster-hub'', ''ocm'', ''open-cluster-management'', ''openshift''] || s.startsWith(''kube-'') || s.startsWith(''open-cluster-management-'') || s.startsWith(''openshift-'') || s.startsWith(''redhat-''))))))) && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep'')))))))) || ((request.resource.group == ''config.openshift.io'' && ((request.resource.resource == ''clusterversions'' && request.?subResource.orValue('''') == '''') || (request.resource.resource == ''clusterversions'' && request.?subResource.orValue('''') == ''status''))) && !([request.userInfo.?username.orValue('''')].exists(s, (s.startsWith(''kube:'') || (s.startsWith(''system:'') && !((s in [''system:anonymous'', ''system:unauthenticated''] || (s.startsWith(''system:serviceaccount:'') || s.startsWith(''system:customer-break-glass:'')))))))) && !((request.userInfo.?username.orValue('''') == ''system:serviceaccount:openshift-managed-upgrade-operator:managed-upgrade-operator'' || request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-cluster-version:'')))) || ((request.resource.group == ''machineconfiguration.openshift.io'' && (request.resource.resource in [''machineconfigs'', ''machineconfigpools''] && request.?subResource.orValue('''') == '''')) && !(request.userInfo.?username.orValue('''') == ''system:admin'') && !(((request.userInfo.?username.orValue('''') in [''system:serviceaccount:openshift-cluster-node-tuning-operator:cluster-node-tuning-operator'', ''system:serviceaccount:openshift-sandboxed-containers-operator:default''] || request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-machine-config-operator:'')) || request.userInfo.?groups.orValue([]).exists(g, g == ''cluster-admins''))))) && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !(((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue())))) || (request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] && (((request.resource.group == '''' && (request.resource.resource == ''configmaps'' && request.?subResource.orValue('''') == '''')) && request.?namespace.orValue('''') == ''openshift-config'' && objectName == ''user-ca-bundle'') || (request.resource.group in [''machine.openshift.io'', ''cloudcredential.openshift.io'', ''managed.openshift.io'', ''addons.managed.openshift.io'', ''cloudingress.managed.openshift.io'', ''ocmagent.managed.openshift.io'', ''splunkforwarder.managed.openshift.io'', ''upgrade.managed.openshift.io''] || (request.resource.group == ''autoscaling.openshift.io'' && (request.resource.resource in [''clusterautoscalers'', ''machineautoscalers''] && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''config.openshift.io'' && (request.resource.resource in [''schedulers'', ''apiservers'', ''proxies''] && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''operator.openshift.io'' && (request.resource.resource in [''kubeapiservers'', ''openshiftapiservers''] && request.?subResource.orValue('''') == '''')) || (request.resource.group == ''network.openshift.io'' && ((request.resource.resource == ''netnamespaces'' && request.?subResource.orValue('''') == '''') || request.resource.resource == ''netnamespaces''))) || (request.resource.group == ''config.openshift.io'' && ((request.resource.resource == ''clusterversions'' && request.?subResource.orValue('''') == '''') || (request.resource.resource == ''clusterversions'' && request.?subResource.orValue('''') == ''status''))) || (request.resource.group == ''machineconfiguration.openshift.io'' && (request.resource.resource in [''machineconfigs'', ''machineconfigpools''] && request.?subResource.orValue('''') == ''''))))))'
            name: guardbee-needs-the-server
          name: some-namespaces.regular-user-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
            matchLabels:
              kubernetes.io/metadata.name: openshift-config
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '[(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(objectName, ((objectName in [''anyuid'', ''hostaccess'', ''hostmount-anyuid'', ''hostmount-anyuid-v2'', ''hostnetwork'', ''hostnetwork-v2'', ''nested-container'', ''node-exporter'', ''nonroot'', ''nonroot-v2'', ''privileged'', ''restricted'', ''restricted-v2'', ''restricted-v3''] && !((request.userInfo.?username.orValue('''') in [''backplane-cluster-admin'', ''system:admin''] || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && !((request.userInfo.?username.orValue('''') in [''system:serviceaccount:openshift-kube-apiserver-operator:kube-apiserver-operator'', ''system:serviceaccount:openshift-monitoring:cluster-monitoring-operator''] || request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-cluster-version:''))) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !(((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue())))) || (request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] && objectName in [''anyuid'', ''hostaccess'', ''hostmount-anyuid'', ''hostmount-anyuid-v2'', ''hostnetwork'', ''hostnetwork-v2'', ''nested-container'', ''node-exporter'', ''nonroot'', ''nonroot-v2'', ''privileged'', ''restricted'', ''restricted-v2'', ''restricted-v3''])))'
            name: guardbee-needs-the-server
          name: scc-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '((!(([request.userInfo.?username.orValue('''')].exists(s, (s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))))) && ((((!([double((type(oldObject) == map ? (has(oldObject.status) ? (type(oldObject.status) == map ? (has(oldObject.status.networkType) ? (type(oldObject.status.networkType) == string || type(oldObject.status.networkType) == list || type(oldObject.status.networkType) == map ? size(oldObject.status.networkType) : 0) : 0) : 0) : 0) : 0))].all(used, used <= 3998779.0)) || !(object.?status.?networkType.orValue('''') == oldObject.?status.?networkType.orValue(''''))) || !(object.?spec.?networkType.orValue('''') in [oldObject.?spec.?networkType.orValue(''''), oldObject.?status.?networkType.orValue('''')] || oldObject.?metadata.?annotations[?''unsupported-red-hat-internal-testing''].orValue('''') == ''true'')) && !((request.operation == ''UPDATE'' && ((([request.userInfo.?username.orValue('''')].exists(s, (s in [''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config'', ''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) || request.userInfo.?groups.orValue([]).exists(g, ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))) && [object, oldObject].all(o, o.all(k, k == ''metadata'' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in [''finalizers'', ''ownerReferences'', ''managedFields'', ''resourceVersion'', ''generation''] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''] && oldObject.?metadata.?deletionTimestamp.hasValue()))))) || (!((request.operation != ''CREATE'' && oldObject != null && object.?metadata.?annotations[?''unsupported-red-hat-internal-testing''] == oldObject.?metadata.?annotations[?''unsupported-red-hat-internal-testing''])) && object.?metadata.?annotations[?''unsupported-red-hat-internal-testing''].orValue('''') == ''true''))) || request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''])'
            name: guardbee-needs-the-server
          name: sdn-migration-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: '[(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(objectName, (([request.?namespace.orValue('''')].exists(s, (s in [''default'', ''openshift'', ''dedicated-admin'', ''goalert'', ''configure-goalert-operator'', ''keycloak'', ''openshift-acm-policies'', ''openshift-addon-operator'', ''openshift-apiserver'', ''openshift-apiserver-operator'', ''openshift-aqua'', ''openshift-authentication'', ''openshift-authentication-operator'', ''openshift-aws-vpce-operator'', ''openshift-backplane'', ''openshift-backplane-cee'', ''openshift-backplane-csa'', ''openshift-backplane-cse'', ''openshift-backplane-csm'', ''openshift-backplane-managed-scripts'', ''openshift-backplane-mobb'', ''openshift-backplane-srep'', ''openshift-backplane-srep-ro'', ''openshift-backplane-tam'', ''openshift-catalogd'', ''openshift-cloud-controller-manager'', ''openshift-cloud-controller-manager-operator'', ''openshift-cloud-credential-operator'', ''openshift-cloud-ingress-operator'', ''openshift-cloud-network-config-controller'', ''openshift-cluster-api'', ''openshift-cluster-csi-drivers'', ''openshift-cluster-machine-approver'', ''openshift-cluster-node-tuning-operator'', ''openshift-cluster-olm-operator'', ''openshift-cluster-samples-operator'', ''openshift-cluster-storage-operator'', ''openshift-cluster-version'', ''openshift-codeready-workspaces'', ''openshift-compliance'', ''openshift-compliance-monkey'', ''openshift-config'', ''openshift-config-managed'', ''openshift-config-operator'', ''openshift-console'', ''openshift-console-operator'', ''openshift-console-user-settings'', ''openshift-container-security'', ''openshift-controller-manager'', ''openshift-controller-manager-operator'', ''openshift-custom-domains-operator'', ''openshift-customer-monitoring'', ''openshift-deployment-validation-operator'', ''openshift-dns'', ''openshift-dns-operator'', ''openshift-etcd'', ''openshift-etcd-operator'', ''openshift-file-integrity'', ''openshift-frr-k8s'', ''openshift-host-network'', ''openshift-image-registry'', ''openshift-ingress'', ''openshift-ingress-canary'', ''openshift-ingress-operator'', ''openshift-insights'', ''openshift-kni-infra'', ''openshift-kube-apiserver'', ''openshift-kube-apiserver-operator'', ''openshift-kube-controller-manager'', ''openshift-kube-controller-manager-operator'', ''openshift-kube-scheduler'', ''openshift-kube-scheduler-operator'', ''openshift-kube-storage-version-migrator'', ''openshift-kube-storage-version-migrator-operator'', ''openshift-logging'', ''openshift-machine-api'', ''openshift-machine-config-operator'', ''openshift-managed-node-metadata-operator'', ''openshift-managed-upgrade-operator'', ''openshift-marketplace'', ''openshift-monitoring'', ''openshift-multus'', ''openshift-must-gather-operator'', ''openshift-network-console'', ''openshift-network-diagnostics'', ''openshift-network-node-identity'', ''openshift-network-operator'', ''openshift-nutanix-infra'', ''openshift-oauth-apiserver'', ''openshift-observability-operator'', ''openshift-ocm-agent-operator'', ''openshift-openstack-infra'', ''openshift-operator-controller'', ''openshift-operator-lifecycle-manager'', ''openshift-operators'', ''openshift-operators-redhat'', ''openshift-osd-metrics'', ''openshift-ovirt-infra'', ''openshift-ovn-kubernetes'', ''openshift-platform-operators'', ''openshift-rbac-permissions'', ''openshift-route-controller-manager'', ''openshift-route-monitor-operator'', ''openshift-scanning'', ''openshift-sdn'', ''openshift-security'', ''openshift-service-ca'', ''openshift-service-ca-operator'', ''openshift-splunk-forwarder-operator'', ''openshift-sre-pruning'', ''openshift-suricata'', ''openshift-user-workload-monitoring'', ''openshift-validation-webhook'', ''openshift-velero'', ''openshift-vsphere-infra''] || s.startsWith(''kube-'') || s.startsWith(''redhat-'') || s.startsWith(''openshift-backplane-'') || s.startsWith(''openshift-sre-''))) && !(request.?namespace.orValue('''') in [''default'', ''openshift-logging'', ''openshift-operators'', ''openshift-user-workload-monitoring'']) && !(objectName in [''builder'', ''default'', ''deployer'']) && !(([request.userInfo.?username.orValue('''')].exists(s, ((s in [''backplane-cluster-admin'', ''system:admin'', ''system:apiserver'', ''system:kube-controller-manager'', ''system:hosted-cluster-config''] || s.startsWith(''kube:'') || (s.startsWith(''system:serviceaccount:'') && (s.startsWith(''system:serviceaccount:hive:'') || s.startsWith(''system:serviceaccount:hypershift:'') || s.startsWith(''system:serviceaccount:ocm:'') || s.startsWith(''system:serviceaccount:multicluster-engine:'') || s.startsWith(''system:serviceaccount:multicluster-hub:'') || s.startsWith(''system:serviceaccount:open-cluster-management:'') || s.startsWith(''system:serviceaccount:open-cluster-management-'')))) || (s.startsWith(''system:serviceaccount:openshift-infra:'') && !(s.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))) || (s.startsWith(''system:'') && !((s in [''system:anonymous'', ''system:unauthenticated''] || (s.startsWith(''system:serviceaccount:'') || s.startsWith(''system:customer-break-glass:''))))))) || request.userInfo.?groups.orValue([]).exists(g, (g == ''system:serviceaccounts:openshift-backplane-srep'' || ((g == ''system:serviceaccounts:openshift'' || (g.startsWith(''system:serviceaccounts:'') && (g.startsWith(''system:serviceaccounts:openshift-'') || g.startsWith(''system:serviceaccounts:kube-'') || g.startsWith(''system:serviceaccounts:redhat-'')))) && (g == ''system:serviceaccounts:openshift'' || !(g in [''system:serviceaccounts:openshift-gitops'', ''system:serviceaccounts:openshift-infra'']))))))) && !((request.operation == ''DELETE'' && request.userInfo.?username.orValue('''') in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !((request.?namespace.orValue('''').startsWith(''redhat-'') && request.userInfo.?username.orValue('''').startsWith(''system:serviceaccount:openshift-gitops:''))) && !((request.operation == ''DELETE'' && oldObject.?metadata.?deletionTimestamp.hasValue()))) || request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated'']))'
            name: guardbee-needs-the-server
          name: serviceaccount-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
        - matchConditions:
          - $patch: replace
          - expression: (request.userInfo.?username.orValue('') in ['system:anonymous', 'system:unauthenticated'] || (!((request.operation != 'CREATE' && oldObject != null && object.?spec.?featureSet == oldObject.?spec.?featureSet)) && object.?spec.?featureSet.orValue('') in ['TechPreviewNoUpgrade', 'DevPreviewNoUpgrade', 'CustomNoUpgrade'] && !((request.userInfo.?username.orValue('') == 'backplane-cluster-admin' || request.userInfo.?groups.orValue([]).exists(g, g == 'system:serviceaccounts:openshift-backplane-srep'))) && !(request.userInfo.?username.orValue('') in ['system:kas-bootstrap-container', 'system:hosted-cluster-config'])))
            name: guardbee-needs-the-server
          name: techpreviewnoupgrade-validation.managed.openshift.io
          namespaceSelector:
            $patch: replace
          objectSelector:
            $patch: replace
      patchType: strategic
    resourceApplyMode: Upsert
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            techpreviewnoupgrade-validation deny 269c5d2e
        labels:
          guardbee.managed.openshift.io/guardrail: techpreviewnoupgrade-validation
        name: sre-techpreviewnoupgrade-validation
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Fail
        matchConditions:
        - expression: '(request.userInfo.?username.orValue('''') in [''system:anonymous'', ''system:unauthenticated''] || (!((request.operation != ''CREATE'' && oldObject != null && object.?spec.?featureSet == oldObject.?spec.?featureSet)) && object.?spec.?featureSet.orValue('''') in [''TechPreviewNoUpgrade'', ''DevPreviewNoUpgrade'', ''CustomNoUpgrade''] && !((request.userInfo.?username.orValue('''') == ''backplane-cluster-admin'' || request.userInfo.?groups.orValue([]).exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && !(request.userInfo.?username.orValue('''') in [''system:kas-bootstrap-container'', ''system:hosted-cluster-config'']))) && !authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : '''')).check(''techpreviewnoupgrade-validation'').reason().contains("of ClusterRole \"sre-exception.") && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
        - expression: '!(variables.caller8) || variables.exceptions.exists(e, e.check(''techpreviewnoupgrade-validation'').allowed())'
          message: 'techpreviewnoupgrade-validation refuses anonymous callers: log in, then try again.'
          messageExpression: '''techpreviewnoupgrade-validation refuses anonymous callers: log in, then try again.'''
          reason: Forbidden
        - expression: '!(variables.refuses14) || variables.exceptions.exists(e, e.check(''techpreviewnoupgrade-validation'').allowed())'
          message: 'techpreviewnoupgrade-validation refuses this request: it cannot be undone, and the cluster could never be upgraded again. Keep the default feature set.'
          messageExpression: 'variables.refuses14 ? ''techpreviewnoupgrade-validation refuses '' + [variables.new12].map(l, [[0, 1, 2].map(i, i < size(l), string(l[i])).join('', '')].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '') + (size(l) > 3 ? '' and '' + string(size(l) - 3) + '' more'' : ''''))[0] + '': it cannot be undone, and the cluster could never be upgraded again. Keep the default feature set.'' : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: variables.user0 in ['system:anonymous', 'system:unauthenticated']
          name: caller8
        - expression: request.operation != 'CREATE' && oldObject != null
          name: forgivable9
        - expression: 'object.?spec.?featureSet.orValue('''') in [''TechPreviewNoUpgrade'', ''DevPreviewNoUpgrade'', ''CustomNoUpgrade''] ? [''the feature set '' + object.spec.featureSet] : []'
          name: found10
        - expression: 'oldObject.?spec.?featureSet.orValue('''') in [''TechPreviewNoUpgrade'', ''DevPreviewNoUpgrade'', ''CustomNoUpgrade''] ? [''the feature set '' + oldObject.spec.featureSet] : []'
          name: old11
        - expression: '[dyn(variables.found10)].map(n, variables.forgivable9 ? [dyn(variables.old11)].map(o, [n.filter(x, !(x in o))].map(d, size(d) > 0 ? d : n.filter(x, size(n + o) > 100 ? size(n) > size(o) : size(n.filter(y, y == x)) > size(o.filter(y, y == x))))[0])[0] : n)[0]'
          name: new12
        - expression: '!((variables.forgivable9 && object.?spec.?featureSet == oldObject.?spec.?featureSet))'
          name: touched13
        - expression: (size(variables.found10) > 0 && variables.touched13 && size(variables.new12) > 0)
          name: refuses14
        - expression: '[authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))].all(e, e.check(''any.guardrail'').allowed() && !e.check(''no.guardrail'').allowed())'
          name: hasException
        - expression: 'variables.hasException ? [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/users/'' + (has(request.userInfo.username) ? request.userInfo.username : ''''))] + [authorizer.serviceAccount(''openshift-validation-webhook'', ''validation-webhook'').path(''/guardbee/exceptions/groups'')].filter(e, e.check(''any.guardrail'').allowed() && authorizer.path(''/guardbee/exceptions/member'').check(''any.guardrail'').allowed()) : []'
          name: exceptions
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            techpreviewnoupgrade-validation deny 269c5d2e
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
          guardbee.managed.openshift.io/guardrails: |
            guardbee-protection deny 600e2aa5
        labels:
          guardbee.managed.openshift.io/guardrail: guardbee-protection
        name: sre-guardbee-protection
      spec:
        auditAnnotations:
        - key: owner
          valueExpression: '''srep-managed-webhook'''
        failurePolicy: Ignore
        matchConditions:
        - expression: '(!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > 256 || size(request.userInfo.username) > 512 || request.userInfo.groups.exists(g, size(g) > 512) || size((has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')) > 512 || ((((has(request.namespace) ? request.namespace : '''') == ''openshift-validation-webhook'' && ((((request.resource.group == '''' && ((request.resource.resource in [''namespaces'', ''configmaps'', ''secrets'', ''serviceaccounts'', ''services'', ''endpoints'', ''pods'', ''bindings'', ''replicationcontrollers'', ''resourcequotas'', ''limitranges''] && (has(request.subResource) ? request.subResource : '''') == '''') || request.resource.resource in [''namespaces'', ''services'', ''replicationcontrollers''] || (request.resource.resource == ''serviceaccounts'' && (has(request.subResource) ? request.subResource : '''') == ''token'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''status'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''ephemeralcontainers'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''resize'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''binding'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''exec'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''attach'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''portforward'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''proxy''))) || (request.resource.group == ''discovery.k8s.io'' && (request.resource.resource == ''endpointslices'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''networking.k8s.io'' && (request.resource.resource == ''networkpolicies'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''policy'' && (request.resource.resource == ''poddisruptionbudgets'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''rbac.authorization.k8s.io'' && (request.resource.resource in [''roles'', ''rolebindings''] && (has(request.subResource) ? request.subResource : '''') == '''')) || request.resource.group in [''apps'', ''batch''] || (request.resource.group == ''autoscaling'' && (request.resource.resource == ''horizontalpodautoscalers'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''operators.coreos.com'' && (request.resource.resource in [''catalogsources'', ''clusterserviceversions'', ''installplans'', ''operatorgroups'', ''subscriptions''] && (has(request.subResource) ? request.subResource : '''') == ''''))) && !((((request.resource.group == '''' && (request.resource.resource in [''configmaps'', ''secrets''] && (has(request.subResource) ? request.subResource : '''') == '''')) && [(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')].exists(s, !((s in [''webhook-cert'', ''kube-root-ca.crt'', ''openshift-service-ca.crt''] || s.startsWith(''validation-webhook''))))) && request.userInfo.username.startsWith(''system:serviceaccount:'')))) || (request.resource.group == '''' && (request.resource.resource == ''secrets'' && (has(request.subResource) ? request.subResource : '''') == '''')))) || ((request.resource.group == ''admissionregistration.k8s.io'' && (request.resource.resource in [''validatingwebhookconfigurations'', ''mutatingwebhookconfigurations''] && (has(request.subResource) ? request.subResource : '''') == '''')) && request.operation in [''UPDATE'', ''DELETE'']) || ((request.resource.group == ''admissionregistration.k8s.io'' && (request.resource.resource == ''validatingwebhookconfigurations'' && (has(request.subResource) ? request.subResource : '''') == '''')) && request.operation in [''CREATE'', ''UPDATE''])) && !((((request.userInfo.username in [''backplane-cluster-admin'', ''system:admin''] || request.userInfo.username.startsWith(''kube:'')) || (request.userInfo.username.startsWith(''system:'') && !((request.userInfo.username in [''system:anonymous'', ''system:unauthenticated''] || (request.userInfo.username.startsWith(''system:serviceaccount:'') || request.userInfo.username.startsWith(''system:customer-break-glass:'')))))) || request.userInfo.groups.exists(g, g == ''system:serviceaccounts:openshift-backplane-srep''))) && !((request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:kube-system:'') || request.userInfo.username.startsWith(''system:serviceaccount:openshift-operator-lifecycle-manager:'') || request.userInfo.username.startsWith(''system:serviceaccount:openshift-package-operator:'') || request.userInfo.username.startsWith(''system:serviceaccount:openshift-service-ca:'')))) && !((request.operation == ''DELETE'' && request.userInfo.username in [''system:serviceaccount:kube-system:namespace-controller'', ''system:serviceaccount:kube-system:generic-garbage-collector''])) && !((((request.resource.group == '''' && ((request.resource.resource in [''namespaces'', ''serviceaccounts'', ''secrets''] && (has(request.subResource) ? request.subResource : '''') == '''') || (request.resource.resource == ''namespaces'' && (has(request.subResource) ? request.subResource : '''') == ''finalize'') || (request.resource.resource == ''serviceaccounts'' && (has(request.subResource) ? request.subResource : '''') == ''token''))) || (request.resource.group == ''rbac.authorization.k8s.io'' && (request.resource.resource == ''rolebindings'' && (has(request.subResource) ? request.subResource : '''') == ''''))) && (request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:'') && !(request.userInfo.username.startsWith(''system:serviceaccount:openshift-infra:template-instance-''))))) && !((((request.resource.group == '''' && ((request.resource.resource in [''namespaces'', ''pods''] && (has(request.subResource) ? request.subResource : '''') == '''') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''status''))) && request.operation == ''UPDATE'') && (request.userInfo.username.startsWith(''system:serviceaccount:'') && (request.userInfo.username.startsWith(''system:serviceaccount:openshift-multus:'') || request.userInfo.username.startsWith(''system:serviceaccount:openshift-ovn-kubernetes:'') || request.userInfo.username.startsWith(''system:serviceaccount:openshift-sdn:''))))) && !((((request.resource.group == '''' && (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == '''')) && request.operation == ''DELETE'') && (request.userInfo.username.startsWith(''system:serviceaccount:openshift-machine-config-operator:'') || request.userInfo.username.startsWith(''system:serviceaccount:openshift-managed-upgrade-operator:'')))) && !(((request.resource.group == ''rbac.authorization.k8s.io'' && (request.resource.resource in [''roles'', ''rolebindings''] && (has(request.subResource) ? request.subResource : '''') == '''')) && request.userInfo.username.startsWith(''system:serviceaccount:openshift-rbac-permissions:''))) && !((((request.resource.group == ''rbac.authorization.k8s.io'' && (request.resource.resource in [''roles'', ''rolebindings''] && (has(request.subResource) ? request.subResource : '''') == '''')) && request.operation == ''DELETE'') && request.userInfo.username in [''system:serviceaccount:openshift-backplane-managed-scripts:osd-backplane'', ''system:serviceaccount:openshift-backplane:osd-delete-backplane-remediation-rbacs''])))) && !(has(request.dryRun) && request.dryRun && has(request.userInfo.groups) && ''guardbee:webhook-probe'' in request.userInfo.groups)'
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
            - UPDATE
            - DELETE
            resources:
            - validatingwebhookconfigurations
            - mutatingwebhookconfigurations
            scope: '*'
          - apiGroups:
            - admissionregistration.k8s.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            resources:
            - validatingwebhookconfigurations
            scope: '*'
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
            - namespaces
            - namespaces/*
            - configmaps
            - secrets
            - serviceaccounts
            - serviceaccounts/token
            - services
            - services/*
            - endpoints
            - pods
            - pods/status
            - pods/ephemeralcontainers
            - pods/resize
            - pods/binding
            - bindings
            - pods/exec
            - pods/attach
            - pods/portforward
            - pods/proxy
            - replicationcontrollers
            - replicationcontrollers/*
            - resourcequotas
            - limitranges
            scope: '*'
          - apiGroups:
            - discovery.k8s.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            - CONNECT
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
            - CONNECT
            resources:
            - networkpolicies
            scope: '*'
          - apiGroups:
            - policy
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            - CONNECT
            resources:
            - poddisruptionbudgets
            scope: '*'
          - apiGroups:
            - rbac.authorization.k8s.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            - CONNECT
            resources:
            - roles
            - rolebindings
            scope: '*'
          - apiGroups:
            - apps
            - batch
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
            - autoscaling
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            - CONNECT
            resources:
            - horizontalpodautoscalers
            scope: '*'
          - apiGroups:
            - operators.coreos.com
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            - DELETE
            - CONNECT
            resources:
            - catalogsources
            - clusterserviceversions
            - installplans
            - operatorgroups
            - subscriptions
            scope: '*'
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
            - secrets
            scope: '*'
        validations:
        - expression: '!(variables.refuses24)'
          message: 'guardbee-protection refuses this request: this webhook enforces one of SRE''s guardrails. If the guardrail is in your way, open a support case.'
          messageExpression: 'variables.refuses24 ? ''guardbee-protection refuses '' + variables.subject25 + ": this webhook enforces one of SRE''s guardrails. If the guardrail is in your way, open a support case." : '''''
          reason: Forbidden
        - expression: '!(variables.refuses28)'
          message: 'guardbee-protection refuses this request: only SRE can grant an exception from a guardrail. If one is in your way, open a support case.'
          messageExpression: 'variables.refuses28 ? ''guardbee-protection refuses '' + variables.subject25 + '': only SRE can grant an exception from a guardrail. If one is in your way, open a support case.'' : '''''
          reason: Forbidden
        - expression: '!(variables.refuses33)'
          message: 'guardbee-protection refuses this request: this namespace runs the server that enforces SRE''s guardrails. If one is in your way, open a support case.'
          messageExpression: 'variables.refuses33 ? ''guardbee-protection refuses '' + variables.subject25 + ": this namespace runs the server that enforces SRE''s guardrails. If one is in your way, open a support case." : '''''
          reason: Forbidden
        - expression: '!(variables.refuses36)'
          message: 'guardbee-protection refuses this request: this namespace runs the server that enforces SRE''s guardrails. If one is in your way, open a support case.'
          messageExpression: 'variables.refuses36 ? ''guardbee-protection refuses '' + variables.subject25 + ": this namespace runs the server that enforces SRE''s guardrails. If one is in your way, open a support case." : '''''
          reason: Forbidden
        variables:
        - expression: '(has(request.userInfo.username) ? request.userInfo.username : '''')'
          name: user0
        - expression: '(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])'
          name: groups1
        - expression: '(has(request.namespace) ? request.namespace : '''')'
          name: ns2
        - expression: '(has(request.name) && request.name != '''' ? request.name : oldObject != null && has(oldObject.metadata) && has(oldObject.metadata.name) ? string(oldObject.metadata.name) : object != null && has(object.metadata) && has(object.metadata.name) ? string(object.metadata.name) : '''')'
          name: name3
        - expression: variables.user0 in ['system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector']
          name: caller4
        - expression: (request.operation == 'DELETE' && variables.caller4)
          name: exempt5
        - expression: (variables.user0.startsWith('system:serviceaccount:openshift-infra:') && !(variables.user0.startsWith('system:serviceaccount:openshift-infra:template-instance-')))
          name: caller6
        - expression: '(((request.resource.group == '''' && ((request.resource.resource in [''namespaces'', ''serviceaccounts'', ''secrets''] && (has(request.subResource) ? request.subResource : '''') == '''') || (request.resource.resource == ''namespaces'' && (has(request.subResource) ? request.subResource : '''') == ''finalize'') || (request.resource.resource == ''serviceaccounts'' && (has(request.subResource) ? request.subResource : '''') == ''token''))) || (request.resource.group == ''rbac.authorization.k8s.io'' && (request.resource.resource == ''rolebindings'' && (has(request.subResource) ? request.subResource : '''') == ''''))) && variables.caller6)'
          name: exempt7
        - expression: (variables.user0.startsWith('system:serviceaccount:') && (variables.user0.startsWith('system:serviceaccount:openshift-multus:') || variables.user0.startsWith('system:serviceaccount:openshift-ovn-kubernetes:') || variables.user0.startsWith('system:serviceaccount:openshift-sdn:')))
          name: caller8
        - expression: '(((request.resource.group == '''' && ((request.resource.resource in [''namespaces'', ''pods''] && (has(request.subResource) ? request.subResource : '''') == '''') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''status''))) && request.operation == ''UPDATE'') && variables.caller8)'
          name: exempt9
        - expression: (variables.user0.startsWith('system:serviceaccount:openshift-machine-config-operator:') || variables.user0.startsWith('system:serviceaccount:openshift-managed-upgrade-operator:'))
          name: caller10
        - expression: '(((request.resource.group == '''' && (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == '''')) && request.operation == ''DELETE'') && variables.caller10)'
          name: exempt11
        - expression: variables.user0.startsWith('system:serviceaccount:openshift-rbac-permissions:')
          name: caller12
        - expression: '((request.resource.group == ''rbac.authorization.k8s.io'' && (request.resource.resource in [''roles'', ''rolebindings''] && (has(request.subResource) ? request.subResource : '''') == '''')) && variables.caller12)'
          name: exempt13
        - expression: variables.user0 in ['system:serviceaccount:openshift-backplane-managed-scripts:osd-backplane', 'system:serviceaccount:openshift-backplane:osd-delete-backplane-remediation-rbacs']
          name: caller14
        - expression: '(((request.resource.group == ''rbac.authorization.k8s.io'' && (request.resource.resource in [''roles'', ''rolebindings''] && (has(request.subResource) ? request.subResource : '''') == '''')) && request.operation == ''DELETE'') && variables.caller14)'
          name: exempt15
        - expression: (((variables.user0 in ['backplane-cluster-admin', 'system:admin'] || variables.user0.startsWith('kube:')) || (variables.user0.startsWith('system:') && !((variables.user0 in ['system:anonymous', 'system:unauthenticated'] || (variables.user0.startsWith('system:serviceaccount:') || variables.user0.startsWith('system:customer-break-glass:')))))) || variables.groups1.exists(g, g == 'system:serviceaccounts:openshift-backplane-srep'))
          name: caller16
        - expression: (variables.user0.startsWith('system:serviceaccount:') && (variables.user0.startsWith('system:serviceaccount:kube-system:') || variables.user0.startsWith('system:serviceaccount:openshift-operator-lifecycle-manager:') || variables.user0.startsWith('system:serviceaccount:openshift-package-operator:') || variables.user0.startsWith('system:serviceaccount:openshift-service-ca:')))
          name: caller17
        - expression: (variables.caller16 || variables.caller17 || variables.exempt5 || variables.exempt7 || variables.exempt9 || variables.exempt11 || variables.exempt13 || variables.exempt15)
          name: exempt18
        - expression: '!(variables.exempt18)'
          name: applies19
        - expression: oldObject.?metadata.?labels[?'guardbee.managed.openshift.io/guardrail'].hasValue() || oldObject.?metadata.?labels[?'olm.owner.namespace'].orValue('') == 'openshift-validation-webhook'
          name: protects20
        - expression: object.?metadata.?labels[?'guardbee.managed.openshift.io/guardrail'].hasValue() || object.?metadata.?labels[?'olm.owner.namespace'].orValue('') == 'openshift-validation-webhook'
          name: protects21
        - expression: ((variables.user0 in ['system:apiserver', 'system:kube-controller-manager', 'system:hosted-cluster-config', 'system:serviceaccount:kube-system:namespace-controller', 'system:serviceaccount:kube-system:generic-garbage-collector'] || (variables.user0.startsWith('system:serviceaccount:openshift-infra:') && !(variables.user0.startsWith('system:serviceaccount:openshift-infra:template-instance-')))) || variables.groups1.exists(g, ((g == 'system:serviceaccounts:openshift' || (g.startsWith('system:serviceaccounts:') && (g.startsWith('system:serviceaccounts:openshift-') || g.startsWith('system:serviceaccounts:kube-') || g.startsWith('system:serviceaccounts:redhat-')))) && (g == 'system:serviceaccounts:openshift' || !(g in ['system:serviceaccounts:openshift-gitops', 'system:serviceaccounts:openshift-infra'])))))
          name: caller22
        - expression: ((request.operation == 'UPDATE' && ((variables.caller22 && [object, oldObject].all(o, o.all(k, k == 'metadata' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, k in ['finalizers', 'ownerReferences', 'managedFields', 'resourceVersion', 'generation'] || object.?metadata[?k] == oldObject.?metadata[?k])) && object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))) || (variables.caller4 && oldObject.?metadata.?deletionTimestamp.hasValue()))) || (request.operation == 'DELETE' && oldObject.?metadata.?deletionTimestamp.hasValue()))
          name: housekeeping23
        - expression: '(((request.resource.group == ''admissionregistration.k8s.io'' && (request.resource.resource in [''validatingwebhookconfigurations'', ''mutatingwebhookconfigurations''] && (has(request.subResource) ? request.subResource : '''') == '''')) && request.operation in [''UPDATE'', ''DELETE'']) && variables.applies19 && ((request.operation != ''CREATE'' && oldObject != null && variables.protects20) || (request.operation != ''DELETE'' && object != null && variables.protects21)) && !(variables.housekeeping23))'
          name: refuses24
        - expression: '[''to '' + request.operation.lowerAscii() + '' '' + request.resource.resource + ''/'' + variables.name3].map(t, size(t) > 120 ? t.substring(0, 120) + ''...'' : t)[0].replace(''\n'', '' '')'
          name: subject25
        - expression: oldObject.?metadata.?labels[?'guardbee.managed.openshift.io/exception'].hasValue()
          name: protects26
        - expression: object.?metadata.?labels[?'guardbee.managed.openshift.io/exception'].hasValue()
          name: protects27
        - expression: '(((request.resource.group == ''admissionregistration.k8s.io'' && (request.resource.resource == ''validatingwebhookconfigurations'' && (has(request.subResource) ? request.subResource : '''') == '''')) && request.operation in [''CREATE'', ''UPDATE'']) && variables.applies19 && ((request.operation != ''CREATE'' && oldObject != null && variables.protects26) || (request.operation != ''DELETE'' && object != null && variables.protects27)) && !(variables.housekeeping23))'
          name: refuses28
        - expression: variables.ns2 == 'openshift-validation-webhook'
          name: within29
        - expression: '!((variables.name3 in [''webhook-cert'', ''kube-root-ca.crt'', ''openshift-service-ca.crt''] || variables.name3.startsWith(''validation-webhook'')))'
          name: within30
        - expression: variables.user0.startsWith('system:serviceaccount:')
          name: caller31
        - expression: '(((request.resource.group == '''' && (request.resource.resource in [''configmaps'', ''secrets''] && (has(request.subResource) ? request.subResource : '''') == '''')) && variables.within30) && variables.caller31)'
          name: exempt32
        - expression: '((((request.resource.group == '''' && ((request.resource.resource in [''namespaces'', ''configmaps'', ''secrets'', ''serviceaccounts'', ''services'', ''endpoints'', ''pods'', ''bindings'', ''replicationcontrollers'', ''resourcequotas'', ''limitranges''] && (has(request.subResource) ? request.subResource : '''') == '''') || request.resource.resource in [''namespaces'', ''services'', ''replicationcontrollers''] || (request.resource.resource == ''serviceaccounts'' && (has(request.subResource) ? request.subResource : '''') == ''token'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''status'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''ephemeralcontainers'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''resize'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''binding'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''exec'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''attach'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''portforward'') || (request.resource.resource == ''pods'' && (has(request.subResource) ? request.subResource : '''') == ''proxy''))) || (request.resource.group == ''discovery.k8s.io'' && (request.resource.resource == ''endpointslices'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''networking.k8s.io'' && (request.resource.resource == ''networkpolicies'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''policy'' && (request.resource.resource == ''poddisruptionbudgets'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''rbac.authorization.k8s.io'' && (request.resource.resource in [''roles'', ''rolebindings''] && (has(request.subResource) ? request.subResource : '''') == '''')) || request.resource.group in [''apps'', ''batch''] || (request.resource.group == ''autoscaling'' && (request.resource.resource == ''horizontalpodautoscalers'' && (has(request.subResource) ? request.subResource : '''') == '''')) || (request.resource.group == ''operators.coreos.com'' && (request.resource.resource in [''catalogsources'', ''clusterserviceversions'', ''installplans'', ''operatorgroups'', ''subscriptions''] && (has(request.subResource) ? request.subResource : '''') == ''''))) && variables.within29) && variables.applies19 && !(variables.exempt32) && !(variables.housekeeping23))'
          name: refuses33
        - expression: oldObject.?type.orValue('') == 'kubernetes.io/service-account-token'
          name: protects34
        - expression: object.?type.orValue('') == 'kubernetes.io/service-account-token'
          name: protects35
        - expression: '(((request.resource.group == '''' && (request.resource.resource == ''secrets'' && (has(request.subResource) ? request.subResource : '''') == '''')) && variables.within29) && variables.applies19 && ((request.operation != ''CREATE'' && oldObject != null && variables.protects34) || (request.operation != ''DELETE'' && object != null && variables.protects35)) && !(variables.housekeeping23))'
          name: refuses36
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        annotations:
          guardbee.managed.openshift.io/guardrails: |
            guardbee-protection deny 600e2aa5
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
      guardbee.managed.openshift.io/contents: |
        guardbee-apply-core f6d544ec
        guardbee-apply-guardrail-webhooks 4241ac51
        guardbee-apply-guardrail-webhooks-clusterlogging-validation b171982e
        guardbee-apply-guardrail-webhooks-hcpnamespace-validation 071ce3fd
        guardbee-apply-guardrail-webhooks-hostedcluster-validation c8541b58
        guardbee-apply-guardrail-webhooks-hostedcontrolplane-validation b7e8c051
        guardbee-apply-guardrail-webhooks-ingresscontroller-validation 941de4d1
        guardbee-apply-guardrail-webhooks-manifestworks-validation bd42b096
        guardbee-apply-match-conditions c9303c93
        guardbee-apply-match-conditions-clusterlogging-validation df7a5411
        guardbee-apply-match-conditions-hcpnamespace-validation dcb9d6e8
        guardbee-apply-match-conditions-hcpnamespace-validation.x37b55572 ad841823
        guardbee-apply-match-conditions-hostedcluster-validation c54e0ef4
        guardbee-apply-match-conditions-hostedcluster-validation.xcac858a2 d98ebb73
        guardbee-apply-match-conditions-hostedcontrolplane-validation 20954d41
        guardbee-apply-match-conditions-hostedcontrolplane-validation.xcac858a2 c72d32ab
        guardbee-apply-match-conditions-ingresscontroller-validation 11c378cd
        guardbee-apply-match-conditions-ingresscontroller-validation.x66515a2b ccf11f5c
        guardbee-apply-match-conditions-manifestworks-validation 3d96c5eb
        guardbee-apply-match-conditions-manifestworks-validation.xb5feb81d 6c2a3271
        guardbee-apply-match-conditions.x2588dbff a6929d6f
        guardbee-apply-monitoring 1935b1fb
        guardbee-apply-policies 6a3d212d
        guardbee-apply-policies-hcpnamespace-validation 188e520a
        guardbee-apply-policies-hostedcluster-validation 67de0a18
        guardbee-apply-policies-hostedcontrolplane-validation 966e083f
        guardbee-apply-policies-ingresscontroller-validation bc2c834b
        guardbee-apply-policies-manifestworks-validation f84c36dd
        guardbee-apply-policies.part-02 b0264968
        guardbee-prune-core 5d9b4b2c
        guardbee-prune-monitoring dcba79f1
        guardbee-prune-policies 892b5e9e
        guardbee-prune-policies-hcpnamespace-validation bc75208f
        guardbee-prune-policies-hostedcluster-validation 012365db
        guardbee-prune-policies-hostedcontrolplane-validation 632c4f16
        guardbee-prune-policies-ingresscontroller-validation cc0f43f0
        guardbee-prune-policies-manifestworks-validation fd5bed5b
        guardbee-prune-webhooks-clusterlogging-validation ed078fe1
        guardbee-prune-webhooks-hcpnamespace-validation a795b2bd
        guardbee-prune-webhooks-hostedcluster-validation ff0a4d23
        guardbee-prune-webhooks-hostedcontrolplane-validation 9ccc4328
        guardbee-prune-webhooks-ingresscontroller-validation 09a357e0
        guardbee-prune-webhooks-manifestworks-validation 53f76f65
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
    patches: []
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"v1","kind":"ServiceAccount","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/inert":"true"},"name":"validation-webhook","namespace":"openshift-validation-webhook"}}'
        labels:
          guardbee.managed.openshift.io/inert: "true"
        name: validation-webhook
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"apps/v1","kind":"DaemonSet","metadata":{"annotations":{},"labels":{"app":"validation-webhook","guardbee.managed.openshift.io/inert":"true"},"name":"validation-webhook","namespace":"openshift-validation-webhook"},"spec":{"selector":{"matchLabels":{"app":"validation-webhook"}},"template":{"metadata":{"labels":{"app":"validation-webhook"}},"spec":{"containers":[{"image":"none","name":"webhooks"}],"nodeSelector":{"guardbee.managed.openshift.io/inert":"true"}}},"updateStrategy":{"rollingUpdate":{"maxSurge":1,"maxUnavailable":0},"type":"RollingUpdate"}}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration","metadata":{"annotations":{"admissions.enforcer/disabled":"true","service.beta.openshift.io/inject-cabundle":"true"},"labels":{"admissions.enforcer/disabled":"true","guardbee.managed.openshift.io/guardrail":"all.built-in","guardbee.managed.openshift.io/inert":"true"},"name":"sre-all.built-in"}}'
          service.beta.openshift.io/inject-cabundle: "true"
        labels:
          admissions.enforcer/disabled: "true"
          guardbee.managed.openshift.io/guardrail: all.built-in
          guardbee.managed.openshift.io/inert: "true"
        name: sre-all.built-in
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
    patches: []
    resourceApplyMode: Sync
    resources:
    - apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"networking.k8s.io/v1","kind":"NetworkPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/inert":"true"},"name":"validation-webhook","namespace":"openshift-validation-webhook"},"spec":{"ingress":[{"ports":[{"port":5000,"protocol":"TCP"}]},{"from":[{"namespaceSelector":{"matchLabels":{"kubernetes.io/metadata.name":"openshift-monitoring"}}}],"ports":[{"port":8080,"protocol":"TCP"}]}],"podSelector":{"matchLabels":{"app":"validation-webhook"}},"policyTypes":["Ingress"]}}'
        labels:
          guardbee.managed.openshift.io/inert: "true"
        name: validation-webhook
        namespace: openshift-validation-webhook
      spec:
        ingress:
        - ports:
          - port: 5000
            protocol: TCP
        - from:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: openshift-monitoring
          ports:
          - port: 8080
            protocol: TCP
        podSelector:
          matchLabels:
            app: validation-webhook
        policyTypes:
        - Ingress
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"rbac.authorization.k8s.io/v1","kind":"Role","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/inert":"true"},"name":"prometheus-k8s","namespace":"openshift-validation-webhook"}}'
        labels:
          guardbee.managed.openshift.io/inert: "true"
        name: prometheus-k8s
        namespace: openshift-validation-webhook
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"rbac.authorization.k8s.io/v1","kind":"RoleBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/inert":"true"},"name":"prometheus-k8s","namespace":"openshift-validation-webhook"},"roleRef":{"apiGroup":"rbac.authorization.k8s.io","kind":"Role","name":"prometheus-k8s"}}'
        labels:
          guardbee.managed.openshift.io/inert: "true"
        name: prometheus-k8s
        namespace: openshift-validation-webhook
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: prometheus-k8s
    - apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"monitoring.coreos.com/v1","kind":"ServiceMonitor","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/inert":"true"},"name":"validating-webhook-metrics","namespace":"openshift-validation-webhook"},"spec":{"endpoints":[{"interval":"30s","port":"metrics"}],"selector":{"matchLabels":{"app":"validation-webhook"}}}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"monitoring.coreos.com/v1","kind":"PrometheusRule","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/inert":"true"},"name":"validation-webhook","namespace":"openshift-validation-webhook"},"spec":{"groups":[]}}'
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
    patches: []
    resourceApplyMode: Sync
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"clusterrolebindings-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-clusterrolebindings-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"clusterrolebindings-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-clusterrolebindings-validation"},"spec":{"policyName":"sre-clusterrolebindings-validation","validationActions":["Audit"]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"clusterroles-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-clusterroles-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"clusterroles-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-clusterroles-validation"},"spec":{"policyName":"sre-clusterroles-validation","validationActions":["Audit"]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"customresourcedefinitions-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-customresourcedefinitions-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"customresourcedefinitions-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-customresourcedefinitions-validation"},"spec":{"policyName":"sre-customresourcedefinitions-validation","validationActions":["Audit"]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"hiveownership-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-hiveownership-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"hiveownership-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-hiveownership-validation"},"spec":{"policyName":"sre-hiveownership-validation","validationActions":["Audit"]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"imagecontentpolicies-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-imagecontentpolicies-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"imagecontentpolicies-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-imagecontentpolicies-validation"},"spec":{"policyName":"sre-imagecontentpolicies-validation","validationActions":["Audit"]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"ingress-config-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-ingress-config-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"ingress-config-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-ingress-config-validation"},"spec":{"policyName":"sre-ingress-config-validation","validationActions":["Audit"]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"namespace-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-namespace-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"namespace-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-namespace-validation"},"spec":{"policyName":"sre-namespace-validation","validationActions":["Audit"]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"network-operator-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-network-operator-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"network-operator-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-network-operator-validation"},"spec":{"policyName":"sre-network-operator-validation","validationActions":["Audit"]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"networkpolicies-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-networkpolicies-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"networkpolicies-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-networkpolicies-validation"},"spec":{"policyName":"sre-networkpolicies-validation","validationActions":["Audit"]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"node-validation-osd","guardbee.managed.openshift.io/inert":"true"},"name":"sre-node-validation-osd"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"node-validation-osd","guardbee.managed.openshift.io/inert":"true"},"name":"sre-node-validation-osd"},"spec":{"policyName":"sre-node-validation-osd","validationActions":["Audit"]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"pod-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-pod-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"pod-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-pod-validation"},"spec":{"policyName":"sre-pod-validation","validationActions":["Audit"]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"prometheusrule-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-prometheusrule-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"prometheusrule-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-prometheusrule-validation"},"spec":{"policyName":"sre-prometheusrule-validation","validationActions":["Audit"]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"regular-user-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-regular-user-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"regular-user-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-regular-user-validation"},"spec":{"policyName":"sre-regular-user-validation","validationActions":["Audit"]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"scc-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-scc-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"scc-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-scc-validation"},"spec":{"policyName":"sre-scc-validation","validationActions":["Audit"]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"sdn-migration-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-sdn-migration-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"sdn-migration-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-sdn-migration-validation"},"spec":{"policyName":"sre-sdn-migration-validation","validationActions":["Audit"]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"serviceaccount-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-serviceaccount-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"serviceaccount-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-serviceaccount-validation"},"spec":{"policyName":"sre-serviceaccount-validation","validationActions":["Audit"]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"techpreviewnoupgrade-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-techpreviewnoupgrade-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"techpreviewnoupgrade-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-techpreviewnoupgrade-validation"},"spec":{"policyName":"sre-techpreviewnoupgrade-validation","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: techpreviewnoupgrade-validation
          guardbee.managed.openshift.io/inert: "true"
        name: sre-techpreviewnoupgrade-validation
      spec:
        policyName: sre-techpreviewnoupgrade-validation
        validationActions:
        - Audit
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"guardbee-protection","guardbee.managed.openshift.io/inert":"true"},"name":"sre-guardbee-protection"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"guardbee-protection","guardbee.managed.openshift.io/inert":"true"},"name":"sre-guardbee-protection"},"spec":{"policyName":"sre-guardbee-protection","validationActions":["Audit"]}}'
        labels:
          guardbee.managed.openshift.io/guardrail: guardbee-protection
          guardbee.managed.openshift.io/inert: "true"
        name: sre-guardbee-protection
      spec:
        policyName: sre-guardbee-protection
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
    patches: []
    resourceApplyMode: Sync
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"hcpnamespace-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-hcpnamespace-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"hcpnamespace-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-hcpnamespace-validation"},"spec":{"policyName":"sre-hcpnamespace-validation","validationActions":["Audit"]}}'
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
    patches: []
    resourceApplyMode: Sync
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"hostedcluster-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-hostedcluster-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"hostedcluster-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-hostedcluster-validation"},"spec":{"policyName":"sre-hostedcluster-validation","validationActions":["Audit"]}}'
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
    patches: []
    resourceApplyMode: Sync
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"hostedcontrolplane-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-hostedcontrolplane-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"hostedcontrolplane-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-hostedcontrolplane-validation"},"spec":{"policyName":"sre-hostedcontrolplane-validation","validationActions":["Audit"]}}'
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
    patches: []
    resourceApplyMode: Sync
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"ingresscontroller-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-ingresscontroller-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"ingresscontroller-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-ingresscontroller-validation"},"spec":{"policyName":"sre-ingresscontroller-validation","validationActions":["Audit"]}}'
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
    patches: []
    resourceApplyMode: Sync
    resources:
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"manifestworks-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-manifestworks-validation"},"spec":{"failurePolicy":"Fail","matchConstraints":{"resourceRules":[{"apiGroups":["inert.guardbee.invalid"],"apiVersions":["*"],"operations":["CONNECT"],"resources":["nothing"],"scope":"*"}]},"validations":[{"expression":"true","reason":"Forbidden"}]}}'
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
          kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicyBinding","metadata":{"annotations":{},"labels":{"guardbee.managed.openshift.io/guardrail":"manifestworks-validation","guardbee.managed.openshift.io/inert":"true"},"name":"sre-manifestworks-validation"},"spec":{"policyName":"sre-manifestworks-validation","validationActions":["Audit"]}}'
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
    name: guardbee-prune-policies.own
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
    patches: []
    resourceApplyMode: Sync
    resources: []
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
    patches: []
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
    patches: []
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
    patches: []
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
    patches: []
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
    patches: []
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
    patches: []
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
- apiVersion: hive.openshift.io/v1
  kind: SelectorSyncSet
  metadata:
    labels:
      guardbee.managed.openshift.io/fleet: guardbee
      guardbee.managed.openshift.io/role: prune
      managed.openshift.io/gitHash: ${IMAGE_TAG}
      managed.openshift.io/gitRepoName: ${REPO_NAME}
      managed.openshift.io/osd: "true"
    name: guardbee-prune-webhooks.own
  spec:
    applyBehavior: CreateOnly
    clusterDeploymentSelector:
      matchLabels:
        api.openshift.com/managed: "true"
    patches: []
    resourceApplyMode: Sync
    resources: []
