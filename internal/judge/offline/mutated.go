package offline

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	jsonpatch "github.com/evanphx/json-patch/v5"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// mutate runs the scenario's mutations, whatever their mode, and then again on their own result, as an API server may.
// It gives the change that the checks then see.
func (s *Scenario) mutate(ctx context.Context, g *engine.Program) (engine.Verdict, Change, error) {
	once := func(change Change) (engine.Verdict, Change, error) {
		change, request, err := change.received(g)
		if err != nil {
			return engine.Verdict{}, change, err
		}
		verdict := g.Judge(ctx, request, s.Cluster)
		if verdict.Err != nil {
			return verdict, change, errors.New(verdict.Messages[0])
		}
		change.Object, err = Patched(change.Object, engine.PatchOf(verdict.Changes))
		return verdict, change, err
	}
	verdict, mutated, err := once(s.Change)
	if err != nil || mutated.Object == nil {
		return verdict, s.Change, err
	}
	expected := s.Change
	expected.Object = s.Result
	if expected, err = expected.AsReceived(g); err != nil {
		return verdict, mutated, err
	}
	if want, got := inOrder(expected.Object), inOrder(completed(g.Kinds, mutated.Object)); !reflect.DeepEqual(want, got) {
		if len(verdict.Changes) == 0 {
			return verdict, mutated, fmt.Errorf("expected a result, but nothing was changed: %s", verdict.Reason)
		}
		return verdict, mutated, fmt.Errorf("the result is not the expected one (-expected, +got): %s", differingLines(want, got))
	}
	again, _, err := once(mutated)
	if err == nil && len(again.Changes) > 0 {
		err = fmt.Errorf("run again on its own result, as an API server may, it changes more: %s", engine.PatchOf(again.Changes))
	}
	return verdict, mutated, err
}

// inOrder puts a pod's tolerations in order, since an API server adds its own before a mutation does.
func inOrder(object *unstructured.Unstructured) map[string]any {
	found, _, _ := unstructured.NestedFieldNoCopy(object.Object, "spec", "tolerations")
	if tolerations, isList := found.([]any); isList && object.GetKind() == "Pod" {
		slices.SortFunc(tolerations, func(a, b any) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	}
	return object.Object
}

func differingLines(want, got map[string]any) string {
	before, _ := yaml.Marshal(want) // Both were decoded from JSON.
	after, _ := yaml.Marshal(got)
	var lines []string
	for _, line := range strings.Split(udiff.Unified("", "", string(before), string(after)), "\n")[2:] {
		if strings.HasPrefix(line, "+") || strings.HasPrefix(line, "-") {
			lines = append(lines, line[:1]+strings.TrimLeft(line[1:], " -"))
		}
	}
	return strings.Join(lines, "; ")
}

// Patched applies a verdict's patch to a copy of an object.
func Patched(object *unstructured.Unstructured, patch []byte) (*unstructured.Unstructured, error) {
	return patched(object, patch, jsonpatch.NewApplyOptions())
}

func patched(object *unstructured.Unstructured, patch []byte, options *jsonpatch.ApplyOptions) (*unstructured.Unstructured, error) {
	if len(patch) == 0 {
		return object, nil
	}
	text, err := input.JSON.Marshal(object.Object)
	if err != nil {
		return nil, err
	}
	operations, err := jsonpatch.DecodePatch(patch)
	if err == nil {
		text, err = operations.ApplyWithOptions(text, options)
	}
	if err != nil {
		return nil, err
	}
	result := &unstructured.Unstructured{}
	return result, input.JSON.Unmarshal(text, &result.Object)
}

// PatchedAsWritten makes changes, which were worked out on the object that an API server received, to the manifest
// that it came from. So the result has the API server's defaults only in a list whose entries a change needs.
func PatchedAsWritten(written, received *unstructured.Unstructured, changes []guardrail.Change) (*unstructured.Unstructured, error) {
	var lists []guardrail.Change
	for _, change := range changes {
		steps := strings.Split(change.Path, "/")
		for i := 2; i < len(steps); i++ {
			if list, isList := valueAt(received.Object, steps[1:i]).([]any); isList && steps[i] != "-" && valueAt(written.Object, steps[1:i+1]) == nil {
				lists = append(lists, guardrail.Change{Op: "add", Path: strings.Join(steps[:i], "/"), Value: list})
				break
			}
		}
	}
	options := jsonpatch.NewApplyOptions()
	options.EnsurePathExistsOnAdd, options.AllowMissingPathOnRemove = true, true
	return patched(written, engine.PatchOf(append(lists, changes...)), options)
}

var unescaper = strings.NewReplacer("~1", "/", "~0", "~")

// valueAt follows the steps of a JSON pointer. It is nil where there is nothing.
func valueAt(value any, steps []string) any {
	for _, step := range steps {
		list, _ := value.([]any)
		if index, err := strconv.Atoi(step); err == nil && index >= 0 && index < len(list) {
			value = list[index]
			continue
		}
		fields, _ := value.(map[string]any)
		value = fields[unescaper.Replace(step)]
	}
	return value
}

// Diff has a line for each value that changes take from an object, after -, and for each that they give it, after +.
// It shows no value of a Secret's.
func Diff(object *unstructured.Unstructured, changes []guardrail.Change) (lines []string) {
	for _, change := range changes {
		steps := strings.Split(change.Path, "/")[1:]
		line := func(sign string, value any) {
			text, _ := json.Marshal(value) // It is a JSON value.
			if object.GetKind() == "Secret" && steps[0] != "metadata" {
				text = []byte("(hidden)")
			}
			if value != nil {
				lines = append(lines, fmt.Sprintf("%s %s: %s", sign, pathOf(steps), text))
			}
		}
		line("-", valueAt(object.Object, steps))
		line("+", change.Value)
		if change.Op == "remove" {
			// The next change counts a list's entries without this one.
			object, _ = Patched(object, engine.PatchOf([]guardrail.Change{change})) // The value is there.
		}
	}
	return lines
}

// pathOf writes a JSON pointer's steps as a mutation's path is written.
func pathOf(steps []string) (path string) {
	for _, step := range steps {
		switch step = unescaper.Replace(step); {
		case step == "-":
			path += "[+]"
		case strings.Trim(step, "0123456789") == "":
			path += "[" + step + "]"
		case strings.ContainsAny(step, "./ "):
			path += "['" + step + "']"
		default:
			path += "." + step
		}
	}
	return strings.TrimPrefix(path, ".")
}
