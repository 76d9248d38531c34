---
# Source: shop/templates/service.yaml
apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
spec:
  type: LoadBalancer
  ports:
    - port: 443
---
# Source: shop/templates/policy.yaml
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: closed
spec:
  podSelector: {}
---
# Source: shop/templates/pod.yaml
apiVersion: v1
kind: Pod
metadata:
  name: agent
  namespace: shop
spec:
  containers:
    - name: agent
      image: registry.example.com/agent:1
  tolerations:
    - operator: Exists
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
