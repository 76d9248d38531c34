package importer

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/config/importer/kyvernocel"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// mutating gives a draft the mutations for its operations, which must be the same for all that have any.
func (im *importer) mutating(mutationsFor func(*draft, kyvernocel.Request) ([]guardrail.Mutation, error)) translation {
	return func(d *draft, conditions []string) error {
		if len(d.Match.Names) > 0 {
			d.note("it matches by name, so it leaves alone a new object that has only a generateName")
		}
		onlyPods := covers(guardrail.Resources("", "pods"), d.Match.Rules)
		var mutated []guardrail.Operation
		for _, operation := range d.Match.Operations {
			if operation != guardrail.Create && operation != guardrail.Update {
				continue
			}
			request, err := im.requestOf(d, operation, conditions)
			if err != nil {
				return err
			}
			mutations, err := mutationsFor(d, request)
			switch {
			case err != nil:
				return err
			case len(mutations) == 0:
				continue
			case operation == guardrail.Update && guardrail.AnyCovers(d.Match.Rules, pods):
				if d.note("it changes a pod only when that is created"); onlyPods {
					continue
				}
			}
			if d.Mutations != nil && !reflect.DeepEqual(d.Mutations, mutations) {
				return errors.New("it changes a new object and an updated one in different ways")
			}
			d.Mutations, mutated = mutations, append(mutated, operation)
		}
		if d.Match.Operations = mutated; len(mutated) == 0 {
			return errors.New("it changes nothing that a guardrail may")
		}
		return nil
	}
}

// fixedMutations are those of a policy that is the same for every operation.
func (im *importer) fixedMutations(mutations []guardrail.Mutation) translation {
	return im.mutating(func(_ *draft, request kyvernocel.Request) ([]guardrail.Mutation, error) {
		guarded := slices.Clone(mutations)
		for i, m := range guarded {
			if request.Applies != tree.True {
				guarded[i].When = guardrail.CEL(allOf(slices.DeleteFunc([]string{request.Applies.String(), string(m.When)}, func(test string) bool { return test == "" })))
			}
		}
		return guarded, nil
	})
}

func (im *importer) classicMutations(from kyvernoRule) translation {
	return im.mutating(func(d *draft, request kyvernocel.Request) ([]guardrail.Mutation, error) {
		mutations, needs, err := kyvernocel.Mutations(from.Gate, from.Mutate, request)
		d.provide(needs)
		return mutations, err
	})
}

// noteOverlaps names the guardrails that cannot be loaded together. Their engines applied one after the other.
func (im *importer) noteOverlaps() {
	mutators := slices.DeleteFunc(slices.Clone(im.drafts), func(d *draft) bool { return len(d.Mutations) == 0 })
	for _, p := range im.report.Policies {
		for _, d := range p.draftsOf(func(rule) bool { return true }) {
			var rivals []string
			for _, other := range mutators {
				if other == d || len(d.Mutations) == 0 {
					continue
				} else if _, _, clash := d.program.Logic().Clash(other.program.Logic()); !clash {
					continue
				} else if _, err := load(d.Guardrail, other.Guardrail); err != nil {
					rivals = append(rivals, other.Name)
				}
			}
			if len(rivals) > 0 {
				d.note("%s cannot be loaded together with %s: they change the same field, so keep one or join them", d.Name, strings.Join(rivals, ", "))
				p.Notes = appendOnce(p.Notes, "%s", d.notes[len(d.notes)-1])
			}
		}
	}
}
