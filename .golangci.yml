version: "2"

run:
  tests: true
  build-tags: [e2e]
  allow-serial-runners: true

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    # Imports run one way. Each rule lists the layers above its own. See docs/architecture.md.
    depguard:
      rules:
        product:
          files: ["**/cmd/**", "**/internal/**", "**/pkg/**", "!$test"]
          deny:
            - &rigs {pkg: github.com/guardbee/guardbee/test}
        fleet:
          files: ["**/internal/fleet/**", "!$test"]
          deny:
            - &cli {pkg: github.com/guardbee/guardbee/internal/cli}
        inspect:
          files: ["**/internal/inspect/**", "!$test"]
          deny:
            - *cli
            - &fleet {pkg: github.com/guardbee/guardbee/internal/fleet}
            - &serve {pkg: github.com/guardbee/guardbee/internal/serve}
        serve:
          files: ["**/internal/serve/**", "!$test"]
          deny:
            - *cli
            - *fleet
            - &inspect {pkg: github.com/guardbee/guardbee/internal/inspect}
        render:
          files: ["**/internal/render/**", "**/pkg/syncset/**", "!$test"]
          deny: [*cli, *fleet, *inspect, *serve]
        config:
          files: ["**/internal/config/**", "!$test"]
          deny:
            - *cli
            - *fleet
            - *inspect
            - *serve
            - &render {pkg: github.com/guardbee/guardbee/internal/render}
            - &syncset {pkg: github.com/guardbee/guardbee/pkg/syncset}
        judge:
          files: ["**/internal/judge/**", "!$test"]
          deny:
            - *cli
            - *fleet
            - *inspect
            - *serve
            - *render
            - *syncset
            - &config {pkg: github.com/guardbee/guardbee/internal/config}
        model:
          files: ["**/pkg/guardrail/**", "**/pkg/webhooks/**", "!$test"]
          deny:
            - *cli
            - *fleet
            - *inspect
            - *serve
            - *render
            - *syncset
            - *config
            - &judge {pkg: github.com/guardbee/guardbee/internal/judge}
        helpers:
          files: ["**/internal/kube/**", "**/internal/input/**", "**/internal/report/**", "!$test"]
          deny:
            - *cli
            - *fleet
            - *inspect
            - *serve
            - *render
            - *config
            - *judge
            - &public {pkg: github.com/guardbee/guardbee/pkg}
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    revive:
      enable-default-rules: true
      rules:
        - name: exported
          disabled: true
        - name: package-comments
          disabled: true
  exclusions:
    rules:
      - linters: [errcheck]
        source: '^\s*defer .*\.Close\(\)'

formatters:
  enable:
    - gofmt
    - goimports

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
