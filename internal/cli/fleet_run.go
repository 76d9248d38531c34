package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/rollout"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/internal/report"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// fleetRun is what the commands that write to a hub share.
type fleetRun struct {
	command   *cobra.Command
	loadFleet func() (*config.Fleet, error)
	connect   func() (hub.Hubs, error)
	values    parameters
	format    *choice

	options                 rollout.Options
	budget                  string
	sample                  uint
	dryRun, yes, showWrites bool
	// confirmed is true once the user has agreed to writes.
	confirmed bool
}

func addFleetRun(command *cobra.Command, g *globals) *fleetRun {
	r := &fleetRun{command: command, loadFleet: addExclude(command, g), connect: addHub(command), values: addParameters(command), format: addOutput(command)}
	flags := command.Flags()
	flags.BoolVar(&r.dryRun, "dry-run", false, "show the plan, and write nothing")
	flags.BoolVarP(&r.yes, "yes", "y", false, "do not ask for confirmation")
	flags.DurationVar(&r.options.Soak, "soak", 10*time.Minute, "how long to watch a ring before the next")
	flags.DurationVar(&r.options.Timeout, "timeout", 30*time.Minute, "how long a ring's clusters have to take the release")
	flags.StringVar(&r.budget, "max-failures", "0", "how many of the clusters reached so far may fail, as `N` or N%")
	flags.BoolVar(&r.options.RollBack, "rollback-on-failure", false, "roll back if the run halts")
	flags.UintVar(&r.sample, "verify", 0, "verify `N` clusters of each ring before going on; --config has the examples of your own guardrails")
	flags.BoolVar(&r.options.SkipServingCheck, "skip-serving-check", false, "trust Hive's Success, and do not ask clusters whether the new server is running")
	flags.BoolVar(&r.showWrites, "show-writes", false, "list each write in the plan")
	command.MarkFlagsMutuallyExclusive("verify", "skip-serving-check")
	addAllowances(command, &r.options.Allowed)
	addStateNamespace(command, &r.options.Place.Namespace)
	return r
}

var budgetForm = regexp.MustCompile(`^(\d{1,9}|(100|\d{1,2})%)$`)

func (r *fleetRun) execute(args []string, job func(rollout.Source) rollout.Job) error {
	if !budgetForm.MatchString(r.budget) {
		return fmt.Errorf("--max-failures is %q; give an integer, or a percentage such as 5%%", r.budget)
	}
	fleet, err := r.loadFleet()
	if err != nil {
		return err
	}
	options := r.options
	options.Place.Fleet, options.Budget, options.Confirm = fleet.Names.Sets, intstr.Parse(r.budget), r.confirm
	options.Progress = func(line string) { r.command.PrintErrln(time.Now().Format(time.TimeOnly), report.Line(line)) }
	source := sync.OnceValues(func() ([]syncset.Set, error) { return r.release(fleet, args) })
	if len(args) > 0 {
		release, err := source()
		if err != nil {
			return err
		}
		options.Place.Fleet = release[0].Labels[syncset.FleetLabel]
	}
	hubs, err := r.connect()
	if err != nil {
		return err
	}
	if r.sample > 0 {
		options.Verify = rollout.Verify(hubs, fleet, int(min(r.sample, math.MaxInt32)))
	}
	err = rollout.Run(r.command.Context(), hubs, job(source), options)
	if halt, halted := errors.AsType[*rollout.Halt](err); halted {
		writeStatusGroups(r.command.ErrOrStderr(), halt.Status)
		r.command.PrintErrf("\nguardbee: %s\n", halt.Reason)
		return errFinding
	}
	if err == nil && r.confirmed {
		clearAfterRollout(r.command, hubs, options.Place.Fleet)
	}
	return err
}

func (r *fleetRun) release(fleet *config.Fleet, args []string) (sets []syncset.Set, err error) {
	reader := r.values.reader(r.command)
	if len(args) > 0 {
		if r.command.Flags().Changed("exclude") && r.sample == 0 {
			return nil, errors.New("--exclude does not change a release that is rendered already; give it to `guardbee render syncset`")
		}
		sets, err = reader.Read(args[0])
	} else if sets, err = syncset.Render(fleet); err == nil {
		sets, err = reader.Process(sets)
	}
	if err != nil {
		return nil, err
	}
	_, err = transition.Rings(sets)
	return sets, cmp.Or(err, reader.Unused())
}

func (r *fleetRun) confirm(plan rollout.Plan) (agreed bool, err error) {
	defer func() { r.confirmed = agreed }()
	err = writeReport(r.command.OutOrStdout(), r.format, plan, func(out io.Writer) { writeRolloutPlan(out, plan, r.showWrites) })
	if err != nil || r.dryRun || plan.Empty() || plan.Refusal != "" {
		return false, err
	}
	if r.yes {
		return true, nil
	}
	return askToGoAhead(r.command)
}

func askToGoAhead(command *cobra.Command) (bool, error) {
	command.PrintErr("\nGo ahead? [y/N] ")
	answer, _ := bufio.NewReader(command.InOrStdin()).ReadString('\n') // No answer is a no.
	if answer = strings.ToLower(strings.TrimSpace(answer)); answer != "y" && answer != "yes" {
		return false, errors.New("not confirmed, so nothing was written; answer y, or give --yes")
	}
	return true, nil
}

func writeRolloutPlan(out io.Writer, plan rollout.Plan, showWrites bool) {
	writeFleetDiff(out, plan.Diff)
	if plan.Refusal != "" {
		return
	}
	if plan.Empty() {
		fmt.Fprintln(out, "\nThere is nothing to do.")
	} else if len(plan.Steps) > 0 {
		fmt.Fprintln(out, "\nRING\tCLUSTERS\tWRITES")
	}
	for _, step := range plan.Steps {
		writes := fmt.Sprint(len(step.Writes))
		if step.Passed {
			writes += " (passed already)"
		}
		report.Row(out, cmp.Or(step.Ring, "every ring"), fmt.Sprint(step.Clusters), writes)
	}
	for _, step := range plan.Steps {
		if showWrites {
			report.List(out, "Writes for "+cmp.Or(step.Ring, "every ring"), step.Writes)
		}
	}
	writeNotes(out, plan.Notes)
}
