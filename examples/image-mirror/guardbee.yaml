# A mutation that reads one named object. Each key of the ConfigMap is a registry, and its value is the mirror.
apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
guardrails:
  - name: image-mirror
    description: Pods pull from the cluster's mirror of a registry, if it has one.
    match:
      rules: [{apiGroups: [""], resources: [pods]}]
      exceptNamespaces: [$managed]
    reads:
      # Whoever may edit this ConfigMap chooses every pod's images.
      mirrors: {resource: configmaps, namespace: platform, name: mirrors}
    mutations:
      - set: allContainers[*].image
        # On a cluster that lacks the ConfigMap, reads.mirrors is null.
        when: current.contains('/') && current.split('/')[0] in reads.mirrors.?data.orValue({})
        valueExpression: reads.mirrors.data[current.split('/')[0]] + current.substring(current.indexOf('/'))
    examples:
      - name: one registry has a mirror
        object: &pod
          apiVersion: v1
          kind: Pod
          metadata: {name: web, namespace: shop}
          spec: {containers: [{name: web, image: "docker.io/library/nginx:1.27"}, {name: agent, image: "quay.io/shop/agent:2"}]}
        cluster:
          - {apiVersion: v1, kind: ConfigMap, metadata: {name: mirrors, namespace: platform}, data: {docker.io: mirror.example.com/docker}}
        expect: admitted
        result:
          spec: {containers: [{name: web, image: "mirror.example.com/docker/library/nginx:1.27"}, {name: agent, image: "quay.io/shop/agent:2"}]}
      - name: a cluster with no mirrors
        object: *pod
        cluster: []
        expect: admitted
