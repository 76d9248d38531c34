// Command guardbee renders guardrails for fleets of OpenShift clusters, and serves them as admission webhooks.
package main

import (
	"context"
	"os"

	"github.com/guardbee/guardbee/internal/cli"
)

func main() {
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
