name: service-mutation
description: A LoadBalancer Service gets the AWS tag red-hat-managed=true, without which the cluster may not manage its load balancer.
placement: {clusters: [hosted]}
match:
  rules: [{apiGroups: [""], resources: [services]}]
# The CEL has no optional fields (.?), so that it can stand in a match condition on Kubernetes 1.28.
variables:
  - name: isLoadBalancer
    expression: has(object.spec) && has(object.spec.type) && object.spec.type == 'LoadBalancer'
mutations:
  - default: &tags metadata.annotations['service.beta.kubernetes.io/aws-load-balancer-additional-resource-tags']
    when: variables.isLoadBalancer
    value: red-hat-managed=true
  - set: *tags
    when: |
      variables.isLoadBalancer &&
      current.split(',').filter(tag, tag.split('=')[0].trim() == 'red-hat-managed') != ['red-hat-managed=true']
    valueExpression: |
      (current.split(',').filter(tag, tag.trim() != '' && tag.split('=')[0].trim() != 'red-hat-managed') + ['red-hat-managed=true']).join(',')
examples:
  - name: a load balancer with tags of its own
    object:
      apiVersion: v1
      kind: Service
      metadata:
        name: guardbee-example
        namespace: default
        annotations: {service.beta.kubernetes.io/aws-load-balancer-additional-resource-tags: "team=blue,red-hat-managed=false"}
      spec: {type: LoadBalancer, ports: [{port: 443}]}
    expect: admitted
    result: {metadata: {annotations: {service.beta.kubernetes.io/aws-load-balancer-additional-resource-tags: "team=blue,red-hat-managed=true"}}}
  - name: a Service with no load balancer
    object: {apiVersion: v1, kind: Service, metadata: {name: guardbee-example, namespace: default}, spec: {ports: [{port: 443}]}}
    expect: admitted
