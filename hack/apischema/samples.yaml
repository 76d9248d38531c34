# Valid objects that between them leave out every field that has a default. Where a default depends on another field,
# there is a sample for each of that field's values. test/check also compares guardbee with an API server on these.
---
apiVersion: v1
kind: Pod
metadata: {name: full}
spec:
  hostNetwork: true
  hostPID: false
  serviceAccount: builder
  nodeSelector: {}
  tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists}]
  initContainers:
    - {name: a, image: "registry.example.com:5000/a", resources: {limits: {cpu: 1}}}
    - {name: b, image: "a:latest", command: null}
    - {name: c, image: "a@sha256:0000000000000000000000000000000000000000000000000000000000000000"}
  containers:
    - name: main
      image: a:1
      ports: [{containerPort: 80}]
      resources: {limits: {cpu: 0.5, memory: 1024Mi}, requests: {cpu: 0.0001}}
      env:
        - {name: EMPTY, value: ""}
        - {name: NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
        - {name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
      livenessProbe: {httpGet: {port: 80}}
      readinessProbe: {grpc: {port: 80}}
      startupProbe: {tcpSocket: {port: 80}}
      lifecycle: {preStop: {httpGet: {port: 80}}}
      securityContext: {privileged: false}
  volumes:
    - {name: empty, emptyDir: {sizeLimit: 0.5Gi}}
    - {name: bare}
    - {name: host, hostPath: {path: /a}}
    - {name: secret, secret: {secretName: a}}
    - {name: config, configMap: {name: a}}
    - {name: downward, downwardAPI: {items: [{path: a, fieldRef: {fieldPath: metadata.name}}]}}
    - {name: projected, projected: {sources: [{serviceAccountToken: {path: a}}]}}
    - {name: ephemeral, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1024Mi}}}}}}
    - {name: iscsi, iscsi: {targetPortal: "a:1", iqn: "iqn.2001-04.com.example:a", lun: 0}}
    - {name: rbd, rbd: {monitors: [a], image: a}}
    - {name: azure, azureDisk: {diskName: a, diskURI: "https://a.example.com/a/a.vhd"}}
    - {name: scaleio, scaleIO: {gateway: a, system: a, volumeName: a, secretRef: {name: a}}}
---
apiVersion: v1
kind: Pod
metadata: {name: least}
spec: {containers: [{name: a, image: a}]}
---
apiVersion: v1
kind: Pod
metadata: {name: node}
spec: {priorityClassName: system-node-critical, containers: [{name: a, image: a}]}
---
apiVersion: v1
kind: Pod
metadata: {name: cluster}
spec: {priorityClassName: system-cluster-critical, containers: [{name: a, image: a}]}
---
apiVersion: v1
kind: PodTemplate
metadata: {name: least}
template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: "a:1"}]}}
---
apiVersion: v1
kind: ReplicationController
metadata: {name: least}
spec: {template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: "a:1"}]}}}
---
apiVersion: v1
kind: Service
metadata: {name: least}
spec: {selector: {app: a}, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: clusterip}
spec: {type: ClusterIP, selector: {app: a}, ports: [{port: 89}]}
---
apiVersion: v1
kind: Service
metadata: {name: nodeport}
spec: {type: NodePort, selector: {app: a}, ports: [{port: 88}]}
---
apiVersion: v1
kind: Service
metadata: {name: loadbalancer}
spec: {type: LoadBalancer, selector: {app: a}, ports: [{port: 92}]}
---
apiVersion: v1
kind: Service
metadata: {name: external}
spec: {type: ExternalName, externalName: example.com}
---
apiVersion: v1
kind: Service
metadata: {name: headless}
spec: {clusterIP: None, selector: {app: a}}
---
apiVersion: v1
kind: Service
metadata: {name: sticky}
spec: {sessionAffinity: ClientIP, ports: [{port: 80, targetPort: web}]}
---
apiVersion: v1
kind: Endpoints
metadata: {name: least}
subsets: [{addresses: [{ip: 10.1.0.1}], ports: [{port: 80}]}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: least}
addressType: IPv4
ports: [{port: 80}]
---
apiVersion: v1
kind: Secret
metadata: {name: least}
data: {a: YQ==, b: Yg==}
stringData: {b: c}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: least}
data: {a: null}
---
apiVersion: v1
kind: Namespace
metadata: {name: least}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: least}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: least}
spec: {hard: {cpu: 2, pods: 1000}}
---
apiVersion: v1
kind: LimitRange
metadata: {name: least}
spec: {limits: [{type: Container, max: {cpu: 2}, min: {memory: 1Mi}}, {type: Pod, max: {cpu: 4}}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: least}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1024Mi}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: least}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /a}}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: least}
spec:
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: "a:1"}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: least}
spec:
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: "a:1"}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: rolling}
spec:
  strategy: {type: RollingUpdate}
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: "a:1"}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: recreate}
spec:
  strategy: {type: Recreate}
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: "a:1"}]}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: least}
spec:
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: "a:1"}]}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: rolling}
spec:
  updateStrategy: {type: RollingUpdate}
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: "a:1"}]}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: ondelete}
spec:
  updateStrategy: {type: OnDelete}
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: "a:1"}]}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: least}
spec:
  volumeClaimTemplates: [{metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1024Mi}}}}]
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: "a:1"}]}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: rolling}
spec:
  updateStrategy: {type: RollingUpdate}
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: "a:1"}]}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: ondelete}
spec:
  updateStrategy: {type: OnDelete}
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: "a:1"}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: least}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: parallel}
spec: {parallelism: 2, template: {metadata: {labels: {app: a}}, spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: least}
spec: {schedule: "@daily", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: least}
spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: least}
spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: least}
spec: {ingress: [{ports: [{port: 80}]}], egress: []}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: egress}
spec: {podSelector: {}, egress: [{}]}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: least}
spec: {defaultBackend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: least}
spec: {controller: example.com/a, parameters: {kind: A, name: a}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: least}
spec: {minAvailable: 1}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: least}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: least}
rules: null
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: least}
roleRef: {kind: ClusterRole, name: view}
subjects: [{kind: User, name: a}, {kind: Group, name: a}, {kind: ServiceAccount, name: a, namespace: a}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: least}
roleRef: {kind: ClusterRole, name: view}
subjects: [{kind: User, name: a}, {kind: Group, name: a}, {kind: ServiceAccount, name: a, namespace: a}]
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: least}
value: 1
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: least}
provisioner: example.com/a
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: least}
spec: {}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: least}
webhooks:
  - name: a.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig: {service: {name: a, namespace: a}}
    rules: [{operations: [CREATE], apiGroups: [a], apiVersions: [v1], resources: [a]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: least}
webhooks:
  - name: a.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig: {service: {name: a, namespace: a}}
    rules: [{operations: [CREATE], apiGroups: [a], apiVersions: [v1], resources: [a]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: least}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [a], apiVersions: [v1], resources: [a]}]}
  validations: [{expression: "true"}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: things.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Thing, plural: things}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
