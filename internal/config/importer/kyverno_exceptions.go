package importer

import (
	"encoding/json"
	"errors"
	"path"
	"slices"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
)

// exception is a PolicyException of either of Kyverno's API groups.
type exception struct {
	document *document
	used     bool
	exceptionSpec
}

type exceptionSpec struct {
	// For a ClusterPolicy.
	Exceptions []struct {
		PolicyName string   `json:"policyName"`
		RuleNames  []string `json:"ruleNames"`
	} `json:"exceptions"`
	Match      kyvernoMatch    `json:"match"`
	Conditions json.RawMessage `json:"conditions"`
	Background bool            `json:"background"`

	// For a ValidatingPolicy.
	PolicyRefs []struct {
		Kind string `json:"kind"`
		Name string `json:"name"`
	} `json:"policyRefs"`
	MatchConditions []admissionregistrationv1.MatchCondition `json:"matchConditions"`
	ExpiresAt       string                                   `json:"expiresAt"`
	ReportResult    string                                   `json:"reportResult"`
	Properties      json.RawMessage                          `json:"properties"`
}

func (im *importer) readExceptions() []*exception {
	var all []*exception
	for _, d := range im.documents {
		if d.forTests || !d.is(kyvernoGroup, "PolicyException") && !d.is(kyvernoCELGroup, "PolicyException") {
			continue
		}
		e := &exception{document: d}
		if err := decodeStrictly(d.Spec, &e.exceptionSpec); err != nil {
			im.policy(d).lose("%v", err)
			continue
		}
		all = append(all, e)
	}
	return all
}

func (e *exception) names(r *rule) bool {
	policy := r.sources[0]
	for _, ref := range e.PolicyRefs {
		if ref.Kind == policy.Kind && ref.Name == policy.Metadata.Name {
			return true
		}
	}
	name := policy.Metadata.Name
	if policy.Kind == "Policy" {
		name = policy.Metadata.Namespace + "/" + name
	}
	for _, entry := range e.Exceptions {
		if policy.group == kyvernoGroup && entry.PolicyName == name && slices.ContainsFunc(entry.RuleNames, func(glob string) bool {
			matched, _ := path.Match(glob, r.part)
			return matched
		}) {
			return true
		}
	}
	return false
}

// except adds the exceptions that name a rule to its exclusions.
func (im *importer) except(p *Policy, r *rule, exceptions []*exception) {
	for _, e := range exceptions {
		if !e.names(r) {
			continue
		}
		e.used = true
		exclusions, err := im.exclusionsOf(e, r)
		if err != nil {
			p.lose("%sthe PolicyException %s, so the guardrail refuses what that allows: %v", r.label, e.document.Metadata.Name, err)
			continue
		}
		for _, one := range exclusions {
			one.reason, one.until = "The PolicyException "+e.document.Metadata.Name+".", e.ExpiresAt
			r.exclusions = append(r.exclusions, one)
		}
		if r.templates == templatesJudged && e.document.group == kyvernoGroup {
			r.notes = appendOnce(slices.Clone(r.notes), "a workload is exempt if the PolicyException %s would exempt a pod of its name, whichever kinds that lists", e.document.Metadata.Name)
		}
		r.sources = append(slices.Clone(r.sources), e.document)
	}
}

func (im *importer) exclusionsOf(e *exception, r *rule) ([]exclusion, error) {
	if isSet(e.Conditions) {
		return nil, errors.New("it has conditions in JMESPath")
	} else if e.document.group == kyvernoGroup {
		return im.excluded(r, e.Match, toExcept)
	}
	return []exclusion{{selection: selection{conditions: logic{MatchConditions: e.MatchConditions}.inGuardbeeTerms(false).conditions()}}}, nil
}

func (im *importer) nameUnusedExceptions(exceptions []*exception) {
	for _, e := range exceptions {
		if !e.used {
			im.policy(e.document).lose("it names no policy that was imported")
		}
	}
}
