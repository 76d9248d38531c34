# Reports on a fleet from its hub every six hours, and pushes the metrics to a Pushgateway.
# Set the two images and the Pushgateway's address. See docs/verify.md.
apiVersion: v1
kind: Namespace
metadata: {name: guardbee-evidence}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: guardbee-evidence, namespace: guardbee-evidence}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: guardbee-evidence}
rules:
  - {apiGroups: [hive.openshift.io], resources: [selectorsyncsets], verbs: [list]}
  - {apiGroups: [hive.openshift.io], resources: [clusterdeployments], verbs: [list]}
  - {apiGroups: [hiveinternal.openshift.io], resources: [clustersyncs], verbs: [list]}
  # For the admin kubeconfigs. With this rule, the account can be an administrator of every cluster.
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: guardbee-evidence}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: guardbee-evidence}
subjects: [{kind: ServiceAccount, name: guardbee-evidence, namespace: guardbee-evidence}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: guardbee-evidence, namespace: guardbee-evidence}
spec:
  schedule: "0 */6 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 1
      activeDeadlineSeconds: 10800
      template:
        spec:
          serviceAccountName: guardbee-evidence
          restartPolicy: Never
          securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
          initContainers:
            - name: report
              image: quay.io/acme/guardbee:v1.0.0
              args: [fleet, report, --output=prometheus, --exit-zero, --out=/metrics/fleet.prom]
              resources: {requests: {cpu: 200m, memory: 256Mi}, limits: {memory: 1Gi}}
              securityContext: &restricted {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
              volumeMounts: &metrics [{name: metrics, mountPath: /metrics}]
          containers:
            - name: push
              image: quay.io/acme/curl:latest
              command: [curl, --fail, --silent, --show-error, --upload-file, /metrics/fleet.prom, "http://pushgateway.example.com:9091/metrics/job/guardbee"]
              securityContext: *restricted
              volumeMounts: *metrics
          volumes: [{name: metrics, emptyDir: {}}]
