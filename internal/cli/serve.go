package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/serve"
	"github.com/guardbee/guardbee/internal/serve/cluster"
)

func newServe(g *globals) *cobra.Command {
	var options serve.Options
	command := &cobra.Command{
		Use:     "serve",
		Short:   "Serve the guardrails as admission webhooks",
		Long:    "Serve the guardrails as admission webhooks. The certificate and the configuration are read again when they change.",
		Example: "  guardbee serve --listen :5000 --metrics-listen :8080 --tls-cert tls.crt --tls-key tls.key",
		Args:    cobra.NoArgs,
	}
	options.Cluster = cluster.New(addKubeconfig(command))
	flags := command.Flags()
	flags.StringVar(&options.Listen, "listen", ":5000", "the `ADDR` for reviews, over TLS")
	flags.StringVar(&options.MetricsListen, "metrics-listen", ":8080", "the `ADDR` for /metrics, /healthz and /readyz, over HTTP")
	flags.StringVar(&options.CertFile, "tls-cert", "", "the serving certificate's PEM `FILE`")
	flags.StringVar(&options.KeyFile, "tls-key", "", "its key's PEM `FILE`")
	flags.DurationVar(&options.ShutdownDelay, "shutdown-delay", 7*time.Second, "how long to keep accepting connections after SIGTERM")
	flags.BoolVar(&options.Cluster.MatchNamespaces, "match-namespaces", false, "read namespaces to apply each namespaceSelector, where the webhook configuration cannot carry it")
	cobra.CheckErr(command.MarkFlagRequired("tls-cert"))
	cobra.CheckErr(command.MarkFlagRequired("tls-key"))

	command.RunE = func(command *cobra.Command, _ []string) error {
		options.ConfigFile, options.Log = g.configFile, command.ErrOrStderr()
		ctx, stop := signal.NotifyContext(command.Context(), syscall.SIGTERM, os.Interrupt)
		defer stop()
		context.AfterFunc(ctx, stop) // A second signal ends the process at once.
		return serve.Run(ctx, options)
	}
	return command
}
