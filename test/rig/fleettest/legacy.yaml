# Shaped like the Template of managed-cluster-validating-webhooks: position-named Sync sets, a server
# with the same names as guardbee's, and objects that guardbee has no use for.
apiVersion: template.openshift.io/v1
kind: Template
metadata: {name: selectorsyncset-template}
parameters:
  - {name: IMAGE_TAG, required: true}
  - {name: REGISTRY_IMG, required: true}
  - {name: IMAGE_DIGEST, required: true}
objects:
  - apiVersion: hive.openshift.io/v1
    kind: SelectorSyncSet
    metadata:
      name: managed-cluster-validating-webhooks-0
      labels: {managed.openshift.io/gitHash: "${IMAGE_TAG}"}
    spec:
      resourceApplyMode: Sync
      clusterDeploymentSelector:
        matchLabels: {api.openshift.com/managed: "true"}
      resources:
        - {apiVersion: v1, kind: Namespace, metadata: {name: openshift-validation-webhook}}
        - {apiVersion: v1, kind: ServiceAccount, metadata: {name: validation-webhook, namespace: openshift-validation-webhook}}
        - apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRole
          metadata: {name: validation-webhook}
          rules: [{apiGroups: [""], resources: [services], verbs: [get]}]
        - apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRoleBinding
          metadata: {name: "validation-webhook:validation-webhook"}
          roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: validation-webhook}
          subjects: [{kind: ServiceAccount, name: validation-webhook, namespace: openshift-validation-webhook}]
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: webhook-cert, namespace: openshift-validation-webhook}}
        - apiVersion: v1
          kind: Service
          metadata: {name: validation-webhook, namespace: openshift-validation-webhook}
          spec:
            selector: {app: validation-webhook}
            ports: [{name: https, protocol: TCP, port: 443, targetPort: 5000}]
        - apiVersion: apps/v1
          kind: DaemonSet
          metadata: {name: validation-webhook, namespace: openshift-validation-webhook}
          spec:
            selector:
              matchLabels: {app: validation-webhook}
            updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 10%}}
            template:
              metadata:
                labels: {app: validation-webhook}
              spec:
                containers:
                  - name: webhooks
                    image: ${REGISTRY_IMG}@${IMAGE_DIGEST}
                    command: [webhooks, -cacert, /service-ca/service-ca.crt]
                    volumeMounts: [{name: service-ca, mountPath: /service-ca}]
                volumes: [{name: service-ca, configMap: {name: webhook-cert}}]
        - apiVersion: admissionregistration.k8s.io/v1
          kind: ValidatingWebhookConfiguration
          metadata: {name: sre-scc-validation, annotations: {service.beta.openshift.io/inject-cabundle: "true"}}
          webhooks:
            - name: scc-validation.managed.openshift.io
              admissionReviewVersions: [v1]
              sideEffects: None
              failurePolicy: Ignore
              clientConfig: &server
                service: {name: validation-webhook, namespace: openshift-validation-webhook, path: /old}
              rules: &rules [{apiGroups: [example.com], apiVersions: [v1], operations: [DELETE], resources: [things]}]
        - apiVersion: admissionregistration.k8s.io/v1
          kind: ValidatingWebhookConfiguration
          metadata: {name: sre-bygone-validation}
          webhooks:
            - {name: bygone-validation.managed.openshift.io, admissionReviewVersions: [v1], sideEffects: None,
               failurePolicy: Ignore, clientConfig: *server, rules: *rules}
  - apiVersion: hive.openshift.io/v1
    kind: SelectorSyncSet
    metadata: {name: managed-cluster-validating-webhooks-1}
    spec:
      resourceApplyMode: Sync
      clusterDeploymentSelector:
        matchLabels: {api.openshift.com/managed: "true", ext-managed.openshift.io/legacy-ingress-support: "false"}
      resources:
        - apiVersion: admissionregistration.k8s.io/v1
          kind: ValidatingWebhookConfiguration
          metadata: {name: sre-ingresscontroller-validation}
          webhooks:
            - {name: ingresscontroller-validation.managed.openshift.io, admissionReviewVersions: [v1], sideEffects: None,
               failurePolicy: Ignore, clientConfig: *server, rules: *rules}
