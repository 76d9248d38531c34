apiVersion: v1
kind: Podd
metadata: {name: a}
