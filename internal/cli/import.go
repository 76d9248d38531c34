package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/config/importer"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

func newImport() *cobra.Command {
	command := &cobra.Command{
		Use:   "import PATH...",
		Short: "Write guardrails from the policies of Kubernetes, Gatekeeper and Kyverno",
		Long: `Write guardrails from Kubernetes' admission policies, Gatekeeper's CEL templates and mutators, and Kyverno's
policies, in CEL or with patterns, conditions and patches. Give it their bindings, constraints and parameter objects too.
gator suites and kyverno-test.yaml files become examples. A PATH is a file, a folder, or - for standard input.

The guardrails go to standard output and the report to standard error. With --out, the report goes to standard output.
The exit status is 1 if anything was not carried over. The report names it, and the rest is still written.`,
		Example: `  guardbee import policy.yaml binding.yaml > guardrails.yaml
  guardbee import --out guardrails --mode warn --except-managed policies/
  kubectl get validatingadmissionpolicies,validatingadmissionpolicybindings -o yaml | guardbee import -`,
		Args: cobra.MinimumNArgs(1),
	}
	const asWritten = "policy"
	format, flags := addOutput(command), command.Flags()
	folder := flags.String("out", "", "write a file for each guardrail into this `DIR`, replacing none")
	mode := addChoice(command, "mode", "", "the mode of every guardrail; policy keeps each policy's own action", asWritten, "deny", "warn", "audit")
	exceptManaged := flags.Bool("except-managed", false, "leave the managed namespaces, other than default, out of every guardrail that does not name its namespaces")
	drafts := flags.Bool("drafts", false, "for each constraint of a Rego template, write a guardrail that does not load until you write its check")
	cobra.CheckErr(command.MarkFlagDirname("out"))
	command.RunE = func(command *cobra.Command, paths []string) error {
		options := importer.Options{ExceptManaged: *exceptManaged, Drafts: *drafts}
		if mode.value != asWritten {
			options.Mode = guardrail.Mode(mode.value)
		}
		files, result, err := importer.Import(command.Context(), paths, command.InOrStdin(), options)
		if err != nil {
			return err
		}
		reportTo := command.OutOrStdout()
		if *folder == "" || *folder == "-" {
			reportTo, err = command.ErrOrStderr(), writeDocuments(command.OutOrStdout(), files)
		} else if err = writeNewFiles(*folder, files); err != nil {
			err = fmt.Errorf("cannot write %s: %w", *folder, err)
		}
		if err == nil {
			err = writeReport(reportTo, format, result, result.WriteText)
		}
		if err == nil && !result.Complete() {
			return errFinding
		}
		return err
	}
	return command
}

func writeDocuments(out io.Writer, files []importer.File) error {
	var documents [][]byte
	for _, file := range files {
		documents = append(documents, file.Text)
	}
	_, err := out.Write(bytes.Join(documents, []byte("---\n")))
	return err
}

// writeNewFiles writes nothing if that would change a file, since people edit the guardrails that they import.
func writeNewFiles(folder string, files []importer.File) error {
	missing := map[string][]byte{}
	for _, file := range files {
		switch old, err := os.ReadFile(filepath.Join(folder, file.Name)); {
		case errors.Is(err, fs.ErrNotExist):
			missing[file.Name] = file.Text
		case err != nil:
			return err
		case !bytes.Equal(old, file.Text):
			return fmt.Errorf("it has another %s; remove that, or choose another folder", file.Name)
		}
	}
	return writeTogether(folder, "", missing)
}
