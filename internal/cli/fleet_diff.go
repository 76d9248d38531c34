package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/fleet/hosted"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/rollout"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/report"
	"github.com/guardbee/guardbee/pkg/syncset"
)

func newFleetDiff() *cobra.Command {
	command := &cobra.Command{
		Use:   "diff [OLD] NEW",
		Short: "Predict what a change of sets does to the fleet, and whether Hive would lose an object",
		Long: `Predict what a change of sets does to the fleet, and whether Hive would lose an object.

OLD and NEW are rendered Templates, or Lists of SelectorSyncSets. Without OLD, the hub's sets are the old ones.
Two files are compared on the clusters of --inventory, or of the hub that --kubeconfig or --context names, or
else on every kind of cluster that their selectors tell apart. The exit status is 1 if the change is unsafe,
if it has a gap, if clusters would leave the fleet, or if an early ring would have no cluster.`,
		Example: `  guardbee fleet diff old.yaml build/selectorsyncset.yaml --inventory clusters.json -o markdown
  guardbee fleet diff build/selectorsyncset.yaml --context hub -p REGISTRY_IMG=quay.io/acme/guardbee -p IMAGE_DIGEST=sha256:...`,
		Args: cobra.RangeArgs(1, 2),
	}
	connect, inventories, values, format := addHub(command), addInventory(command), addParameters(command), addOutput(command, "markdown")
	lines := command.Flags().Bool("lines", false, "show the lines that change in each object")
	var allowed rollout.Allowances
	addAllowances(command, &allowed)
	readHubs := func(needed bool, release []syncset.Set) (hub.Reading, error) {
		if len(*inventories) > 0 {
			found, err := inventory.Read(*inventories, command.InOrStdin())
			if err == nil && needed && len(found.Sets) == 0 {
				err = errors.New("the inventory holds no SelectorSyncSet to compare with; give OLD too")
			}
			return hub.Reading{Parts: []hub.Part{{Snapshot: hub.Snapshot{Inventory: found}}}}, err
		}
		if !needed && !command.Flags().Changed("kubeconfig") && !command.Flags().Changed("context") {
			return hub.Reading{Parts: []hub.Part{{}}}, nil
		}
		hubs, err := connect()
		if err != nil {
			return hub.Reading{}, err
		}
		reading := hosted.List(command.Context(), hubs.Read(command.Context()), release[0].Labels[syncset.FleetLabel], release...)
		return reading, reading.Err()
	}
	command.RunE = func(_ *cobra.Command, paths []string) (err error) {
		reader, files := values.reader(command), make([][]syncset.Set, len(paths))
		reader.KeepMissing = true
		for i, path := range paths {
			if files[i], err = reader.Read(path); err != nil {
				return err
			}
		}
		if err := reader.Unused(); err != nil {
			return err
		}
		reading, err := readHubs(len(files) == 1, files[len(files)-1])
		if err != nil {
			return err
		}
		var diffs []predict.Diff
		for _, part := range reading.Parts {
			diffs = append(diffs, diffOn(part.Snapshot, files, *lines))
		}
		diff := predict.Sum(diffs...)
		diff.EmptyRings = status.EmptyRings(files[len(files)-1], reading.Members())
		write := writeFleetDiff
		if format.value == "markdown" {
			write = writeFleetDiffMarkdown
		}
		err = writeReport(command.OutOrStdout(), format, diff, func(out io.Writer) { write(out, diff) })
		objection := allowed.Objection(diff)
		if objection != "" && (diff.Safe() || len(diff.Mistakes) > 0) {
			command.PrintErrf("\nguardbee: %s\n", objection)
		}
		return cmp.Or(err, findingIf(objection != ""))
	}
	return command
}

// diffOn compares two releases on one hub's clusters or, given one release, that hub's sets with it.
func diffOn(snapshot hub.Snapshot, files [][]syncset.Set, lines bool) (diff predict.Diff) {
	old, next := files[0], files[len(files)-1]
	if len(files) == 1 {
		old, _ = predict.Split(snapshot.Sets, next)
		diff = rollout.Diff(snapshot, next)
	} else {
		_, others := predict.Split(snapshot.Sets, slices.Concat(files...))
		diff = predict.CompareOnHub(old, next, others, snapshot.Clusters)
		hosted.AddDiff(&diff, old, next, snapshot.Inventory)
	}
	if diff.Notes = append(diff.Notes, staleNote(old, next)...); lines {
		diff.AddLines()
	}
	return diff
}

// staleNote names the old sets that would go on working in a pipeline that deletes none.
func staleNote(old, next []syncset.Set) []string {
	var stale []string
	stays := syncset.IndexByName(next)
	for _, set := range syncset.Labelled(old, syncset.FleetLabel, next[0].Labels[syncset.FleetLabel]) {
		if _, found := stays[set.Name]; !found && !syncset.IsEmpty(set) {
			stale = append(stale, set.Name)
		}
	}
	if len(stale) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("This takes it that old sets are deleted: %s. If your pipeline deletes none, render with --previous, which empties them.", predict.TallyOf(stale...))}
}

func diffSummary(d predict.Diff) string {
	clusters := "clusters"
	if d.Derived {
		clusters = "kinds of cluster (made up from the selectors)"
	}
	var verdicts []string
	if !d.Safe() {
		verdicts = append(verdicts, "Unsafe: Hive would harm objects that should stay.")
	}
	if len(d.Mistakes) > 0 {
		verdicts = append(verdicts, "Refused: "+strings.Join(d.Mistakes, "; and ")+".")
	}
	if len(d.Gaps) > 0 {
		verdicts = append(verdicts, "It has a gap: for a moment, guardrails give wrong answers.")
	}
	if len(d.Leaving) > 0 {
		verdicts = append(verdicts, fmt.Sprintf("Leaving the fleet, and losing the server and every guardrail: %s.", predict.TallyOf(d.Leaving...)))
	}
	if len(d.EmptyRings) > 0 {
		verdicts = append(verdicts, fmt.Sprintf("Rings with no cluster: %s.", strings.Join(d.EmptyRings, ", ")))
	}
	verdict := cmp.Or(strings.Join(verdicts, " "), "Safe: Hive would delete or recreate nothing that should stay.")
	if d.Hosted != nil {
		guests := "hosted clusters"
		if d.Hosted.Derived {
			guests = "kinds of hosted cluster"
		}
		clusters += fmt.Sprintf(" and %d of %d %s", d.Hosted.Affected, d.Hosted.Clusters, guests)
	}
	return fmt.Sprintf("%d of %d %s change. %s", d.Affected, d.Clusters, clusters, verdict)
}

type changeTable struct {
	title   string
	changes []predict.Change
}

func changeTables(d predict.Diff) []changeTable {
	tables := []changeTable{{"Guardrail", d.Guardrails}, {"Object", d.Objects}}
	if d.Hosted != nil {
		tables = append(tables, changeTable{"Hosted guardrail", d.Hosted.Guardrails}, changeTable{"Hosted object", d.Hosted.Objects})
	}
	return slices.DeleteFunc(tables, func(t changeTable) bool { return len(t.changes) == 0 })
}

func writeFleetDiff(out io.Writer, d predict.Diff) {
	fmt.Fprintln(out, diffSummary(d))
	for _, table := range changeTables(d) {
		fmt.Fprintf(out, "\n%s\tGAIN\tLOSE\tCHANGE\tHOW\n", strings.ToUpper(table.title))
		for _, c := range table.changes {
			fmt.Fprintf(out, "%s\t%d\t%d\t%d\t%s\n", c.Name, c.Gain, c.Lose, c.Change, cmp.Or(report.Line(details(c)), "-"))
		}
	}
	for _, c := range d.Objects {
		for _, lines := range c.Lines {
			fmt.Fprintf(out, "\n%s\n", report.Line(c.Name))
			writeIndented(out, lines)
		}
	}
	writeNotes(out, d.Notes)
	writeGaps(out, d.Gaps)
	writeHazards(out, d.Hazards)
}

// writeIndented keeps lines from a file, which may be anyone's, from becoming markup or a terminal's commands.
func writeIndented(out io.Writer, text string) {
	for line := range strings.Lines(text) {
		fmt.Fprintln(out, "    "+strings.Map(func(r rune) rune {
			if unicode.IsControl(r) {
				return -1
			}
			return r
		}, line))
	}
}

const maxDetails = 3

func details(c predict.Change) string {
	if more := len(c.Details) - maxDetails; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(c.Details[:maxDetails], ", "), more)
	}
	return strings.Join(c.Details, ", ")
}

var markdownSyntax = regexp.MustCompile("[\\\\`*_\\[\\]<>|&~@#$]")

// plainMarkdown keeps a name from a file, which may be anyone's, from becoming markup.
func plainMarkdown(text string) string {
	return markdownSyntax.ReplaceAllString(strings.Join(strings.Fields(text), " "), `\$0`)
}

func writeFleetDiffMarkdown(out io.Writer, d predict.Diff) {
	fmt.Fprintf(out, "### Effect on the fleet\n\n%s\n", plainMarkdown(diffSummary(d)))
	if !d.Safe() {
		fmt.Fprint(out, "\n| Object | What happens | Why |\n|---|---|---|\n")
	}
	for _, h := range d.Hazards {
		fmt.Fprintf(out, "| %s | %s | %s |\n", plainMarkdown(h.Object), plainMarkdown(outcome(h)+onClusters(h.Tally)), plainMarkdown(h.Cause))
	}
	for _, remedy := range remedies(d.Hazards) {
		fmt.Fprintf(out, "\n**To do this safely:** %s\n", remedy)
	}
	for _, gap := range d.Gaps {
		fmt.Fprintf(out, "\n**Gap**%s: %s\n\n**The way round:** %s\n", plainMarkdown(onClusters(gap.Tally)), plainMarkdown(gapText(gap)), plainMarkdown(gap.Remedy))
	}
	for _, table := range changeTables(d) {
		fmt.Fprintf(out, "\n| %s | Gain | Lose | Change | How |\n|---|--:|--:|--:|---|\n", table.title)
		for _, c := range table.changes {
			fmt.Fprintf(out, "| %s | %d | %d | %d | %s |\n", plainMarkdown(c.Name), c.Gain, c.Lose, c.Change, plainMarkdown(details(c)))
		}
	}
	for _, c := range d.Objects {
		for _, lines := range c.Lines {
			fmt.Fprintf(out, "\n%s:\n\n", plainMarkdown(c.Name))
			writeIndented(out, lines)
		}
	}
	for _, note := range d.Notes {
		fmt.Fprintf(out, "\n%s\n", plainMarkdown(note))
	}
}
