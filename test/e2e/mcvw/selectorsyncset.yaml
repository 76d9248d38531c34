# The names, workload and update strategy of managed-cluster-validating-webhooks, with two of its webhooks.
apiVersion: template.openshift.io/v1
kind: Template
metadata: {name: selectorsyncset-template}
parameters: [{name: REGISTRY_IMG, required: true}, {name: IMAGE_DIGEST, required: true}]
objects:
  - apiVersion: hive.openshift.io/v1
    kind: SelectorSyncSet
    metadata: {name: managed-cluster-validating-webhooks-0}
    spec:
      resourceApplyMode: Sync
      clusterDeploymentSelector:
        matchLabels: {api.openshift.com/managed: "true"}
      resources:
        - {apiVersion: v1, kind: Namespace, metadata: {name: openshift-validation-webhook}}
        - {apiVersion: v1, kind: ServiceAccount, metadata: &server {name: validation-webhook, namespace: openshift-validation-webhook}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: webhook-cert, namespace: openshift-validation-webhook}}
        - apiVersion: v1
          kind: Service
          metadata:
            name: validation-webhook
            namespace: openshift-validation-webhook
            annotations: {service.beta.openshift.io/serving-cert-secret-name: webhook-cert}
          spec:
            selector: &app {app: validation-webhook}
            ports: [{name: https, port: 443, targetPort: 5000}]
        - apiVersion: apps/v1
          kind: DaemonSet
          metadata: *server
          spec:
            selector: {matchLabels: *app}
            updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 10%}}
            template:
              metadata: {labels: *app}
              spec:
                serviceAccountName: validation-webhook
                affinity:
                  nodeAffinity:
                    requiredDuringSchedulingIgnoredDuringExecution:
                      nodeSelectorTerms: [{matchExpressions: [{key: node-role.kubernetes.io/master, operator: In, values: [""]}]}]
                containers:
                  - name: webhooks
                    image: ${REGISTRY_IMG}@${IMAGE_DIGEST}
                    command: [webhooks, -tlskey, /service-certs/tls.key, -tlscert, /service-certs/tls.crt]
                    ports: [{containerPort: 5000}]
                    volumeMounts:
                      - {name: service-certs, mountPath: /service-certs, readOnly: true}
                      - {name: service-ca, mountPath: /service-ca, readOnly: true}
                volumes:
                  - {name: service-certs, secret: {secretName: webhook-cert}}
                  - {name: service-ca, configMap: {name: webhook-cert}}
        - apiVersion: admissionregistration.k8s.io/v1
          kind: ValidatingWebhookConfiguration
          metadata:
            name: sre-namespace-validation
            annotations: &inject {service.beta.openshift.io/inject-cabundle: "true"}
          webhooks:
            - name: namespace-validation.managed.openshift.io
              admissionReviewVersions: [v1]
              sideEffects: None
              timeoutSeconds: 2
              failurePolicy: Ignore
              clientConfig:
                service: {name: validation-webhook, namespace: openshift-validation-webhook, path: /namespace-validation}
              rules: [{apiGroups: [""], apiVersions: ["*"], operations: [CREATE, UPDATE, DELETE], resources: [namespaces]}]
        - apiVersion: admissionregistration.k8s.io/v1
          kind: ValidatingWebhookConfiguration
          metadata: {name: sre-imagecontentpolicies-validation, annotations: *inject}
          webhooks:
            - name: imagecontentpolicies-validation.managed.openshift.io
              admissionReviewVersions: [v1]
              sideEffects: None
              timeoutSeconds: 2
              failurePolicy: Fail
              clientConfig:
                service: {name: validation-webhook, namespace: openshift-validation-webhook, path: /imagecontentpolicies-validation}
              rules: [{apiGroups: [config.openshift.io], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [imagedigestmirrorsets]}]
