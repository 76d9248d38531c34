# yaml-language-server: $schema=../../docs/guardbee.schema.json
apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
# A project does not say who asked for it. This silences the note that says so.
schemas:
  allow: [namespace-owner]
guardrails:
  - name: namespace-owner
    description: >-
      Every namespace names its owner in the label example.com/owner, which may not be the platform. Cluster admins are
      exempt when they write a namespace, and nobody is when they write a project.
    # On a hosted cluster, projects are written as system:admin, which the exemption would let through.
    placement: {clusters: [classic]}
    match:
      rules:
        - apiGroups: [""]
          resources: [namespaces]
    exempt:
      - clusterRoles: [cluster-admin]
    checks:
      - offenders: "object.metadata.?labels[?'example.com/owner'].hasValue() ? [] : ['a namespace with no owner']"
        message: create it with the label example.com/owner, set to the name of your team. For oc new-project, the project request template must set it.
      - offenders: "object.metadata.?labels[?'example.com/owner'].orValue('') == 'platform' ? ['the owner platform'] : []"
        message: it is kept for cluster admins. Set the label example.com/owner to the name of your team.
    examples:
      - name: a namespace with an owner
        expect: admitted
        object: &owned {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {example.com/owner: sales}}}
      - name: a namespace with no owner
        expect: refused
        object: {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
      - name: oc new-project, whose Namespace OpenShift's API server writes as a cluster admin
        expect: refused
        user: system:serviceaccount:openshift-apiserver:openshift-apiserver-sa
        clusterRoles: [cluster-admin]
        object: {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
      - name: handing a namespace to the platform
        expect: refused
        oldObject: *owned
        patch: {metadata: {labels: {example.com/owner: platform}}}
      - name: a cluster admin creating one for the platform
        expect: admitted
        clusterRoles: [cluster-admin]
        object: {apiVersion: v1, kind: Namespace, metadata: {name: tools, labels: {example.com/owner: platform}}}
