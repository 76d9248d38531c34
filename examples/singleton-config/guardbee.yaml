# yaml-language-server: $schema=../../docs/guardbee.schema.json
apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
guardrails:
  - name: singleton-config
    description: A namespace has at most one example.com Config, and its name is config.
    match:
      operations: [CREATE, UPDATE, DELETE]
      rules:
        - apiGroups: [example.com]
          apiVersions: [v1]
          resources: [configs]
    checks:
      - offenders: "object.metadata.name == 'config' ? [] : ['the name ' + object.metadata.name]"
        message: a Config must be named config. Rename it, or edit the one that exists.
    examples:
      - name: creating config
        expect: admitted
        object: {apiVersion: example.com/v1, kind: Config, metadata: {name: config, namespace: shop}}
      - name: creating one with another name
        expect: refused
        object: {apiVersion: example.com/v1, kind: Config, metadata: {name: second, namespace: shop}}
      - name: deleting config
        expect: admitted
        oldObject: {apiVersion: example.com/v1, kind: Config, metadata: {name: config, namespace: shop}}
