package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/fleet/evidence"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/input"
)

func newFleetVerify(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "verify",
		Short: "Find out which clusters are protected right now",
		Long: `Find out which clusters are protected right now.

Each cluster is compared with what the hub's sets give it, and is sent the guardrails' examples as dry runs. --config only
supplies the fleet's name and the examples of its own guardrails. The exit status is 1 unless every cluster is protected.`,
		Example: `  guardbee fleet verify --context hub
  guardbee fleet verify --selector example.com/ring=canary -o json`,
		Args: cobra.NoArgs,
	}
	addSurvey(command, g, &evidence.Options{Verify: true}, time.Minute, "table")
	return command
}

func newFleetAudit(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "audit [GUARDRAIL]",
		Short: "Find the clusters and organisations that already break a guardrail, and how often it has warned",
		Long: `Find the clusters and organisations that already break a guardrail, and how often it has warned.

The exit status is 1 if an object breaks a guardrail, one has warned, or a cluster could not be audited in full.`,
		Example: `  guardbee fleet audit pod-validation
  guardbee fleet audit no-host-paths --config guardbee.yaml --preview`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: g.completeGuardrails,
	}
	options := &evidence.Options{Audit: true}
	command.Flags().BoolVar(&options.Preview, "preview", false, "audit by the guardrails of --config, and not by those that the hub has")
	addSurvey(command, g, options, 5*time.Minute, "table")
	return command
}

func newFleetReport(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "report",
		Short: "Write the fleet's status, verification, exceptions and audit as one HTML page",
		Long: `Write the fleet's status, verification, exceptions and audit as one HTML page.

The exit status is 1 unless every cluster is protected.`,
		Example: `  guardbee fleet report --out fleet.html
  guardbee fleet report --compare yesterday.html --out today.html
  guardbee fleet report -o prometheus --exit-zero --out /metrics/guardbee.prom`,
		Args: cobra.NoArgs,
	}
	options := &evidence.Options{Verify: true, Audit: true, Rollout: true}
	addStateNamespace(command, &options.Place.Namespace)
	addSurvey(command, g, options, 5*time.Minute, "html", "table")
	return command
}

// addSurveyOptions adds the flags that choose and limit a survey. What it returns completes the options, and connects.
func addSurveyOptions(command *cobra.Command, g *globals, options *evidence.Options, timeout time.Duration) func() (hub.Hubs, error) {
	connect, chosen, flags := addHub(command), addClusterChoice(command), command.Flags()
	flags.IntVar(&options.Limits.AtOnce, "concurrency", 16, "how many clusters to ask at once")
	flags.DurationVar(&options.Limits.Timeout, "timeout", timeout, "how long each cluster has")
	return func() (_ hub.Hubs, err error) {
		if options.Limits.AtOnce < 1 || options.Limits.Timeout <= 0 {
			return nil, errors.New("--concurrency and --timeout must be above zero")
		}
		if options.Local, err = g.fleet(); err != nil {
			return nil, err
		}
		options.Place.Fleet, options.Choice, options.Progress = options.Local.Names.Sets, *chosen, clusterProgress(command)
		return connect()
	}
}

// addSurvey makes a command visit the fleet's clusters. The first format is its default.
func addSurvey(command *cobra.Command, g *globals, options *evidence.Options, timeout time.Duration, formats ...string) {
	prepare, write, flags := addSurveyOptions(command, g, options, timeout), addOut(command), command.Flags()
	format := addChoice(command, "output", "o", "the report's format", append(formats, "json", "yaml", "prometheus")...)
	flags.StringVar(&options.OrganisationLabel, "org-label", "api.openshift.com/legal-entity-id", "the ClusterDeployment `LABEL` that names a cluster's organisation")
	var earlier string
	if options.Rollout {
		flags.StringVar(&earlier, "compare", "", "show what has changed since the report in this `FILE`: a page, JSON or YAML")
	}
	var allowRelaxed bool
	if options.Verify {
		flags.BoolVar(&allowRelaxed, "allow-relaxed", false, "exit 0 also where an exception switches a guardrail off, or sets it to warn")
	}
	exitZero := flags.Bool("exit-zero", false, "exit 0 whenever the report is written, as a CronJob needs")
	command.RunE = func(_ *cobra.Command, args []string) error {
		hubs, err := prepare()
		if err != nil {
			return err
		}
		if options.Guardrail = cmp.Or(args...); earlier != "" {
			if options.Earlier, err = readEarlier(command, earlier, options.Local.Names.Sets); err != nil {
				return fmt.Errorf("--compare %s: %w", input.Name(earlier), err)
			}
		}
		// An alert needs its series most when there is nothing else to report.
		found, failure := evidence.Gather(command.Context(), hubs, *options)
		if failure != nil && (found == nil || len(found.Clusters) > 0 || format.value != "prometheus") {
			return failure
		}
		var out bytes.Buffer
		switch format.value {
		case "html":
			err = found.WriteHTML(&out)
		case "prometheus":
			err = found.WritePrometheus(&out)
		default:
			err = writeReport(&out, format, found, found.WriteTable)
		}
		if err == nil {
			err = write(out.Bytes())
		}
		if failure = cmp.Or(failure, hub.Failure(found.Unread)); err != nil || !*exitZero {
			return cmp.Or(err, failure, findingIf(!found.Fine(allowRelaxed)))
		}
		if failure != nil {
			command.PrintErrln("guardbee:", failure)
		}
		return nil
	}
}

func readEarlier(command *cobra.Command, path, fleet string) (*evidence.Report, error) {
	file, err := input.Open(path, command.InOrStdin())
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return evidence.ReadReport(file, fleet)
}

// clusterProgress draws a bar, if standard error is a terminal.
func clusterProgress(command *cobra.Command) func(done, total int) {
	if !isTerminal(command.ErrOrStderr()) {
		return func(int, int) {}
	}
	bar := progressbar.NewOptions(1, progressbar.OptionSetWriter(command.ErrOrStderr()), progressbar.OptionSetDescription("clusters"),
		progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	return func(done, total int) {
		bar.ChangeMax(total)
		_ = bar.Set(done) // A bar that cannot be drawn stops nothing.
	}
}
