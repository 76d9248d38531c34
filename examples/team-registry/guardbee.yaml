# A rule that reads the request's namespace. It is still a native policy.
apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
guardrails:
  - name: team-registry
    description: In a namespace that has the label example.com/team, images come from that team's part of the registry.
    match:
      rules: [{apiGroups: [""], resources: [pods]}]
      exceptNamespaces: [$managed]
    variables:
      - name: team
        expression: namespaceObject.metadata.labels[?'example.com/team'].orValue('')
    checks:
      - offenders: |
          variables.team == '' ? [] : (object.spec.containers + object.spec.?initContainers.orValue([]))
            .filter(c, !c.image.startsWith('registry.example.com/' + variables.team + '/')).map(c, c.image)
        message: Use an image from your team's part of registry.example.com.
        messageExpression: "'Use an image from registry.example.com/' + variables.team + '/.'"
    examples:
      - name: another team's image
        namespaceLabels: {example.com/team: shop}
        object: &pod
          apiVersion: v1
          kind: Pod
          metadata: {name: web, namespace: customer-a, finalizers: [example.com/backup]}
          spec: {containers: [{name: web, image: "registry.example.com/bank/web:1"}]}
        expect: refused
        message: registry.example.com/shop/
      - name: the team's own image
        cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: customer-a, labels: {example.com/team: bank}}}]
        object: *pod
        expect: admitted
      - name: a namespace of no team
        namespaceLabels: {}
        object: *pod
        expect: admitted
      - name: after the namespace has changed teams, an old pod can still lose its finalizer
        namespaceLabels: {example.com/team: shop}
        oldObject: *pod
        patch: {metadata: {finalizers: null}}
        expect: admitted
