---
{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {example.com/tier: production}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: bad, namespace: shop}, data: {password: x, size: "10"}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: good, namespace: shop}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: odd, namespace: shop}, data: {size: large}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: out-of-scope, namespace: shop}, data: {password: x}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: waived, namespace: shop, annotations: {example.com/waived: "yes"}}, data: {password: x}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: not-selected, namespace: default}, data: {password: x}}
---
apiVersion: v1
kind: Pod
metadata: {name: everywhere, namespace: shop}
spec: {containers: [{name: app, image: app}], tolerations: [{operator: Exists}]}
---
apiVersion: v1
kind: Pod
metadata: {name: platform, namespace: kube-system}
spec: {containers: [{name: app, image: app}], tolerations: [{operator: Exists}]}
---
{apiVersion: config.openshift.io/v1, kind: FeatureGate, metadata: {name: cluster}, spec: {featureSet: TechPreviewNoUpgrade}}
