name: techpreviewnoupgrade-validation
description: A feature set that ends upgrades for good may not be switched on.
webhook: {timeoutSeconds: 1}
match:
  rules:
    - {apiGroups: [config.openshift.io], resources: [featuregates]}
refuseAnonymous: true
params:
  featureSets: [TechPreviewNoUpgrade, DevPreviewNoUpgrade, CustomNoUpgrade]
exempt:
  - users: ["system:kas-bootstrap-container", "system:hosted-cluster-config"]
    reason: HyperShift applies what SRE has set on the HostedCluster.
checks:
  - offenders: "object.?spec.?featureSet.orValue('') in params.featureSets ? ['the feature set ' + object.spec.featureSet] : []"
    message: it cannot be undone, and the cluster could never be upgraded again. Keep the default feature set.
examples:
  - name: switch on TechPreviewNoUpgrade
    expect: refused
    oldObject: &features {apiVersion: config.openshift.io/v1, kind: FeatureGate, metadata: {name: cluster}, spec: {}}
    patch: {spec: {featureSet: TechPreviewNoUpgrade}}
  - name: label the FeatureGate
    expect: admitted
    oldObject: *features
    patch: {metadata: {labels: {example.com/team: blue}}}
