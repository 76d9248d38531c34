package importer

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// kyvernoMatch is a ClusterPolicy's match or exclude.
type kyvernoMatch struct {
	filter
	Any []filter `json:"any"`
	All []filter `json:"all"`
}

type filter struct {
	Resources struct {
		Kinds             []string              `json:"kinds"`
		Name              string                `json:"name"`
		Names             []string              `json:"names"`
		Namespaces        []string              `json:"namespaces"`
		Annotations       map[string]string     `json:"annotations"`
		Selector          *metav1.LabelSelector `json:"selector"`
		NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector"`
		Operations        []string              `json:"operations"`
	} `json:"resources"`
	Subjects     []rbacv1.Subject `json:"subjects"`
	Roles        []string         `json:"roles"`
	ClusterRoles []string         `json:"clusterRoles"`
}

// alternatives lists the sets of filters of which a request must meet one in full.
func (m kyvernoMatch) alternatives() [][]filter {
	switch {
	case len(m.Any) > 0:
		return slices.Collect(slices.Chunk(slices.DeleteFunc(slices.Clone(m.Any), filter.isEmpty), 1))
	case len(m.All) > 0:
		if slices.ContainsFunc(m.All, filter.isEmpty) {
			return nil
		}
		return [][]filter{m.All}
	case m.isEmpty():
		return nil
	}
	return [][]filter{{m.filter}}
}

// isEmpty is true of a filter that matches no request.
func (f filter) isEmpty() bool {
	r := f.Resources
	return len(r.Kinds)+len(r.Name)+len(r.Names)+len(r.Namespaces)+len(r.Annotations)+len(r.Operations)+len(f.Subjects)+len(f.Roles)+len(f.ClusterRoles) == 0 &&
		r.Selector == nil && r.NamespaceSelector == nil
}

func (f filter) namesKind(kinds ...string) bool {
	return slices.ContainsFunc(f.Resources.Kinds, func(entry string) bool { return slices.Contains(kinds, parseKind(entry).kind) })
}

func (m kyvernoMatch) stopsAutogen() bool {
	return slices.ContainsFunc(slices.Concat(m.alternatives()...), func(f filter) bool {
		r := f.Resources
		return r.Name != "" || len(r.Names) > 0 || r.Selector != nil || r.Annotations != nil || len(r.Kinds) > 1 && f.namesKind("Pod")
	})
}

func (m kyvernoMatch) namesController() bool {
	return slices.ContainsFunc(slices.Concat(m.alternatives()...), func(f filter) bool {
		return f.namesKind("Deployment", "StatefulSet", "DaemonSet", "Job", "CronJob")
	})
}

// subjectCallers gives a filter's subjects, where a name may have wildcards.
func (f filter) subjectCallers() (callers guardrail.Callers, err error) {
	for _, subject := range f.Subjects {
		switch subject.Kind {
		case rbacv1.UserKind:
			callers.Users = append(callers.Users, subject.Name)
		case rbacv1.GroupKind:
			callers.Groups = append(callers.Groups, subject.Name)
		case rbacv1.ServiceAccountKind:
			callers.Users = append(callers.Users, guardrail.ServiceAccountPrefix+subject.Namespace+":"+subject.Name)
		default:
			return callers, fmt.Errorf("it has a subject of the kind %q", subject.Kind)
		}
	}
	return callers, nil
}

func callerCondition(callers guardrail.Callers) selection {
	var tests []string
	if len(callers.Users) > 0 {
		tests = append(tests, matchesGlobs("request.userInfo.?username.orValue('')", callers.Users...))
	}
	if len(callers.Groups) > 0 {
		tests = append(tests, "request.userInfo.?groups.orValue([]).exists(g, "+matchesGlobs("g", callers.Groups...)+")")
	}
	if len(tests) == 0 {
		return selection{}
	}
	return selection{conditions: []string{anyOf(tests)}}
}

// filtered gives the requests that meet every filter. The callers of the first that names any are kept apart
// if they can be an exemption's, and those of the others become conditions.
func (im *importer) filtered(r *rule, filters []filter, use purpose) ([]selection, guardrail.Callers, error) {
	selections := []selection{{}}
	var kept guardrail.Callers
	for _, f := range filters {
		alternatives, err := im.resources(r, f, use)
		subjects, subjectErr := f.subjectCallers()
		free := use != toMatch && reflect.ValueOf(kept).IsZero()
		_, needsCEL := patternsOr("", slices.Concat(subjects.Users, subjects.Groups))
		switch {
		case err != nil || subjectErr != nil:
			return nil, kept, errors.Join(err, subjectErr)
		case len(f.Roles) > 0:
			return nil, kept, errors.New("it selects callers by Role, and a guardrail knows only ClusterRoles")
		case len(f.ClusterRoles) > 0 && !free:
			return nil, kept, errors.New("it applies to callers by their ClusterRoles, and a guardrail can only exempt by one list of them")
		case len(f.ClusterRoles) > 0:
			kept.ClusterRoles = f.ClusterRoles
		case free && needsCEL == nil:
			kept, subjects = subjects, guardrail.Callers{}
		}
		selections = narrowed(intersect(selections, alternatives), callerCondition(subjects))
	}
	return selections, kept, nil
}

var connectable = guardrail.Resources("", "pods/exec", "pods/attach", "pods/portforward", "pods/proxy", "services/proxy", "nodes/proxy")

func (im *importer) matched(r *rule, match kyvernoMatch) ([]selection, error) {
	var all []selection
	for _, f := range slices.Concat(match.alternatives()...) {
		r.kindEntries = slices.Concat(r.kindEntries, f.Resources.Kinds)
	}
	for _, filters := range match.alternatives() {
		selections, _, err := im.filtered(r, filters, toMatch)
		if err != nil {
			return nil, err
		}
		for _, s := range selections {
			if len(s.Operations) == 0 {
				// Kyverno matches every operation, of which only a few subresources have CONNECT.
				s.Operations = guardrail.On(guardrail.Create, guardrail.Update, guardrail.Delete)
				if _, connects := common(s.Rules, connectable, commonRule); connects {
					s.Operations = guardrail.Operations
				}
			}
			all = append(all, s)
		}
	}
	return merge(all), nil
}

func (im *importer) excluded(r *rule, exclude kyvernoMatch, use purpose) ([]exclusion, error) {
	var all []exclusion
	for _, filters := range exclude.alternatives() {
		selections, callers, err := im.filtered(r, filters, use)
		if err != nil {
			return nil, err
		}
		for _, s := range selections {
			all = append(all, exclusion{selection: s, callers: callers})
		}
	}
	return all, nil
}
