# For promtool test rules. Each alert is quiet on a healthy cluster, and fires on its fault.
rule_files: [rules.yaml]
evaluation_interval: 1m
tests:
  - name: healthy
    interval: 1m
    input_series:
      - {series: 'up{namespace="openshift-validation-webhook", service="validation-webhook", pod="a"}', values: 1x30}
      - {series: 'up{namespace="openshift-validation-webhook", service="validation-webhook", pod="b"}', values: 0x30}
      - {series: 'apiserver_admission_webhook_fail_open_count{name="theirs.example.com"}', values: 0+1x30}
      - {series: 'guardbee_errors_total{namespace="openshift-validation-webhook", guardrail="a", cause="evaluation"}', values: 3x30}
      - {series: 'guardbee_certificate_expiry_timestamp_seconds{namespace="openshift-validation-webhook"}', values: 9000000x30}
      - {series: 'guardbee_configuration_valid{namespace="openshift-validation-webhook"}', values: 1x30}
      - {series: 'guardbee_role_bindings_unreadable{namespace="openshift-validation-webhook"}', values: 0x30}
      - {series: 'guardbee_reviews_total{namespace="openshift-validation-webhook", guardrail="a", verdict="denied", dry_run="false"}', values: 0+1x30}
      # The API server gives an ordinary denial this error_type.
      - {series: 'apiserver_validating_admission_policy_check_total{policy="sre-a", enforcement_action="deny", error_type="invalid_error"}', values: 0+2x30}
      - {series: 'guardbee_reviews_total{namespace="openshift-validation-webhook", guardrail="own", verdict="warned", dry_run="false"}', values: 0+1x30}
      - {series: 'apiserver_validating_admission_policy_check_total{policy="sre-all.own.warn", enforcement_action="audit"}', values: 0+1x30}
      - {series: 'apiserver_validating_admission_policy_check_total{policy="sre-pod-validation", enforcement_action="audit"}', values: 0+2x30}
      - {series: 'apiserver_validating_admission_policy_check_total{policy="sre-pod-validation", enforcement_action="warn"}', values: 0+2x30}
    promql_expr_test:
      - {expr: count(ALERTS), eval_time: 30m, exp_samples: []}
      - expr: round(guardbee:denials:increase10m)
        eval_time: 30m
        exp_samples: [{labels: '{guardrail="a"}', value: 30}]
      - expr: round(guardbee:violations:increase10m)
        eval_time: 30m
        exp_samples: [{labels: '{guardrail="own"}', value: 10}, {labels: '{guardrail="pod-validation"}', value: 20}]
  - name: a series that is new
    interval: 1m
    input_series:
      - {series: 'up{job="apiserver", instance="running"}', values: 1x40}
      - {series: 'apiserver_validating_admission_policy_check_total{job="apiserver", instance="running", policy="sre-first", enforcement_action="deny"}', values: _x25 1x15}
      - {series: 'apiserver_validating_admission_policy_check_total{job="apiserver", instance="running", policy="sre-more", enforcement_action="deny"}', values: _x25 2 3 4x13}
      - {series: 'up{job="apiserver", instance="restarted"}', values: 0x23 1x16}
      - {series: 'process_start_time_seconds{job="apiserver", instance="restarted"}', values: _x24 1400x16}
      - {series: 'apiserver_validating_admission_policy_check_total{job="apiserver", instance="restarted", policy="sre-restarted", enforcement_action="deny"}', values: _x25 1x15}
      # Prometheus could not reach this one, whose denials may be months old.
      - {series: 'up{job="apiserver", instance="unseen"}', values: 0x24 1x15}
      - {series: 'process_start_time_seconds{job="apiserver", instance="unseen"}', values: _x25 1x15}
      - {series: 'apiserver_validating_admission_policy_check_total{job="apiserver", instance="unseen", policy="sre-old", enforcement_action="deny"}', values: _x25 500x15}
    promql_expr_test:
      - expr: guardbee:denials:increase10m + 0
        eval_time: 30m
        exp_samples:
          - {labels: '{guardrail="first"}', value: 1}
          - {labels: '{guardrail="more"}', value: 4}
          - {labels: '{guardrail="restarted"}', value: 1}
          - {labels: '{guardrail="old"}', value: 0}
      - expr: sum(guardbee:denials:increase10m)
        eval_time: 40m
        exp_samples: [{labels: '{}', value: 0}]
  - name: every fault
    interval: 1m
    input_series:
      - {series: 'up{namespace="openshift-validation-webhook", service="validation-webhook"}', values: 0x30}
      - {series: 'apiserver_admission_webhook_fail_open_count{name="pod-validation.managed.openshift.io"}', values: 0+1x30}
      - {series: 'guardbee_errors_total{namespace="openshift-validation-webhook", guardrail="a", cause="evaluation"}', values: 0+1x30}
      - {series: 'apiserver_validating_admission_policy_check_total{policy="sre-b", enforcement_action="deny", error_type="out_of_budget"}', values: 0+1x30}
      # This is all that Kubernetes 1.30 has of an error in a policy.
      - {series: 'apiserver_admission_match_condition_evaluation_errors_total{kind="policy", name="sre-c"}', values: 0+1x30}
      - {series: 'guardbee_certificate_expiry_timestamp_seconds{namespace="openshift-validation-webhook"}', values: 86400x30}
      - {series: 'guardbee_configuration_valid{namespace="openshift-validation-webhook"}', values: 0x30}
      - {series: 'guardbee_role_bindings_unreadable{namespace="openshift-validation-webhook"}', values: 1x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - {labels: '{alertname="GuardbeeBindingsUnreadable"}', value: 1}
          - {labels: '{alertname="GuardbeeCertificateExpiring"}', value: 1}
          - {labels: '{alertname="GuardbeeConfigurationRefused"}', value: 1}
          - {labels: '{alertname="GuardbeeDown"}', value: 1}
          - {labels: '{alertname="GuardbeeEvaluationErrors"}', value: 3}
          - {labels: '{alertname="GuardbeeFailingOpen"}', value: 1}
