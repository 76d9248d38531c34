apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers: [{name: web, image: "docker.io/web:1"}]
  hostAliases: [{ip: 192.0.2.1}, {ip: 192.0.2.2}, {ip: 192.0.2.3}]
---
{apiVersion: v1, kind: Secret, metadata: {name: token, namespace: shop}, data: {old: c2VjcmV0, new: c2VjcmV0}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}}
