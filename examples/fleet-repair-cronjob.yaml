# Repairs a fleet from its hub every 30 minutes. Set the image. See docs/verify.md.
apiVersion: v1
kind: Namespace
metadata: {name: guardbee-repair}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: guardbee-repair, namespace: guardbee-repair}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: guardbee-repair}
rules:
  - {apiGroups: [hive.openshift.io], resources: [selectorsyncsets, clusterdeployments], verbs: [list, watch]}
  - {apiGroups: [hiveinternal.openshift.io], resources: [clustersyncs], verbs: [list, watch]}
  # For the admin kubeconfigs. With this rule, the account can be an administrator of every cluster.
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: guardbee-repair}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: guardbee-repair}
subjects: [{kind: ServiceAccount, name: guardbee-repair, namespace: guardbee-repair}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: guardbee-repair, namespace: guardbee-repair}
spec:
  schedule: "*/30 * * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 0
      activeDeadlineSeconds: 10800
      template:
        spec:
          serviceAccountName: guardbee-repair
          restartPolicy: Never
          securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
          containers:
            - name: repair
              image: quay.io/acme/guardbee:v1.0.0
              args: [fleet, repair, --yes, --exit-zero]
              resources: {requests: {cpu: 200m, memory: 256Mi}, limits: {memory: 1Gi}}
              securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
