# Copy this to .github/workflows. The runner needs guardbee and kubectl, and for deploy a kubeconfig of the hub.
name: fleet
on:
  pull_request:
  push: {branches: [main]}
permissions: {contents: read}
jobs:
  review:
    if: github.event_name == 'pull_request'
    runs-on: [self-hosted]
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 0}
      - run: guardbee test --config guardbee.yaml
      - run: ./fleet review "origin/$GITHUB_BASE_REF" >> "$GITHUB_STEP_SUMMARY"
  deploy:
    if: github.event_name == 'push'
    runs-on: [self-hosted, hub]
    concurrency: hub
    steps:
      - uses: actions/checkout@v4
      # Leave this step out where Argo CD applies sets.yaml.
      - run: ./fleet apply
      - run: ./fleet gate
