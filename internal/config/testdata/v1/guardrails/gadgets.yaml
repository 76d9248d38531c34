name: gadgets
checks:
  - rules: [{apiGroups: [example.com], resources: [gadgets]}]
    message: gadgets are retired. Use a widget.
examples:
  - name: a new gadget
    object: {apiVersion: example.com/v1, kind: Gadget, metadata: {name: g, namespace: shop}}
    expect: refused
