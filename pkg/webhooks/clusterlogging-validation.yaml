name: clusterlogging-validation
description: A log store must keep application logs for 1 hour to 7 days, and infra and audit logs for 1 hour.
placement: {clusters: [classic], minVersion: "4.4", maxVersion: "4.6"}
webhook: {timeoutSeconds: 1}
match:
  rules:
    - {apiGroups: [logging.openshift.io], apiVersions: [v1], resources: [clusterloggings]}
refuseAnonymous: true
variables:
  - name: ages
    expression: |
      object.?spec.?logStore.orValue(dyn(null)) == null ? [] :
      ['application', 'infra', 'audit']
        .map(log, [dyn(log), dyn(object.spec.logStore.?retentionPolicy[?log].?maxAge.orValue(''))])
        .map(pair, {'log': string(pair[0]), 'age': type(pair[1]) == string ? string(pair[1]) : ''})
checks:
  # An age is digits and one of y M w d h H m s.
  - offenders: |
      variables.ages
        .filter(a, !(a.log != 'application' ? a.age.matches('^0*(1[hH]|60m|3600s)$') :
          a.age.matches('^0*(1w|[1-7]d)$') || a.age.matches('^0*[0-9]{1,6}[hHms]$') &&
          duration(a.age.lowerAscii()) >= duration('1h') && duration(a.age.lowerAscii()) <= duration('168h')))
        .map(a, 'the ' + a.log + ' retention ' + (a.age == '' ? '(not set)' : a.age))
    message: >-
      longer retention fills the log store. In spec.logStore.retentionPolicy, set maxAge to 1h to 7d for application,
      and to 1h for infra and audit.
examples:
  - name: keep application logs for 30 days
    expect: refused
    object:
      apiVersion: logging.openshift.io/v1
      kind: ClusterLogging
      metadata: {name: instance, namespace: openshift-logging}
      spec: {logStore: {retentionPolicy: {application: {maxAge: 30d}, infra: {maxAge: 1h}, audit: {maxAge: 1h}}}}
  - name: keep them for 7 days
    expect: admitted
    object:
      apiVersion: logging.openshift.io/v1
      kind: ClusterLogging
      metadata: {name: instance, namespace: openshift-logging}
      spec: {logStore: {retentionPolicy: {application: {maxAge: 7d}, infra: {maxAge: 1h}, audit: {maxAge: 1h}}}}
