# yaml-language-server: $schema=../../docs/guardbee.schema.json
apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
guardrails:
  - name: namespace-owner
    description: Every namespace names its owner in the label example.com/owner, and only cluster admins may name the platform.
    match:
      rules:
        - apiGroups: [""]
          resources: [namespaces]
    exempt:
      - clusterRoles: [cluster-admin]
    checks:
      - offenders: "object.metadata.?labels[?'example.com/owner'].hasValue() ? [] : ['a namespace with no owner']"
        message: set the label example.com/owner to the name of your team.
      - offenders: "object.metadata.?labels[?'example.com/owner'].orValue('') == 'platform' ? ['the owner platform'] : []"
        message: it is kept for cluster admins. Set the label example.com/owner to the name of your team.
    examples:
      - name: a namespace with an owner
        expect: admitted
        object: &owned {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {example.com/owner: sales}}}
      - name: a namespace with no owner
        expect: refused
        object: {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
      - name: handing a namespace to the platform
        expect: refused
        oldObject: *owned
        patch: {metadata: {labels: {example.com/owner: platform}}}
      - name: a cluster admin creating one for the platform
        expect: admitted
        clusterRoles: [cluster-admin]
        object: {apiVersion: v1, kind: Namespace, metadata: {name: tools, labels: {example.com/owner: platform}}}
