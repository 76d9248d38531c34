package compiler

import (
	"slices"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Workloads are the resources that hold a pod template.
var Workloads = slices.Concat(
	guardrail.Resources("apps", "deployments", "statefulsets", "daemonsets"),
	guardrail.Resources("batch", "jobs", "cronjobs"),
	guardrail.Resources("apps.openshift.io", "deploymentconfigs"))

// changesTemplate is true of a write that makes new pods. Those have no old violations, so nor has the template.
var changesTemplate = fact("makesNewPods", `request.operation == 'CREATE' || object.?spec.?template != oldObject.?spec.?template ||
	object.?spec.?jobTemplate.?spec.?template != oldObject.?spec.?jobTemplate.?spec.?template`)

const controllerRole = "controller"

// The controller that creates a workload's pods.
var (
	controllerName = fact("controllerName", `'system:serviceaccount:kube-system:' + (request.resource.group == 'batch' ? 'job' :
		request.resource.resource == 'deployments' ? 'replicaset' : request.resource.resource == 'statefulsets' ? 'statefulset' :
		request.resource.resource == 'daemonsets' ? 'daemon-set' : 'replication') + '-controller'`)
	controllerGroups = fact("controllerGroups", "['system:serviceaccounts', 'system:serviceaccounts:kube-system', 'system:authenticated']")
)

// ForTemplates is the guardrail's checks on pods as checks on pod templates, so that whoever applies a workload is
// told at once. If the first part denies, a second warns the callers who are exempt but whose pods will not be.
func (l *Logic) ForTemplates() (parts []*Logic) {
	g := l.written
	if g.Kind != guardrail.Validating || g.PodTemplates == guardrail.IgnoreTemplates || len(g.Match.Names)+len(g.Match.ExceptNames) > 0 || len(l.Problems) > 0 {
		return nil
	}
	var checks []check
	var exemptsByName bool
	g.Exempt, exemptsByName = forNewPods(g.Exempt)
	g.Checks = nil
	for i, c := range l.written.Checks {
		var byName bool
		c.Exempt, byName = forNewPods(c.Exempt)
		judgesPods := covers(orElse(c.Rules, g.Match.Rules), pods) && slices.Contains(c.OperationsUnder(g.Match), guardrail.Create)
		// A template's pods have other names.
		if !judgesPods || !l.AboutContent(c) || exemptsByName || byName || len(c.Names)+len(c.ExceptNames) > 0 || onlyInPods(l.reads(c).Object) {
			continue
		}
		c.Rules, c.Operations = nil, nil
		g.Checks, checks = append(g.Checks, c), append(checks, check{i, podOfTemplate(l.reads(c, c.MessageExpression))})
	}
	var rules []guardrail.Rule
	for _, rule := range Workloads {
		rule.Resources = slices.DeleteFunc(slices.Clone(rule.Resources), func(resource string) bool {
			return covers(g.Match.Rules, guardrail.Resource{Group: rule.APIGroups[0], Version: "v1", Resource: resource})
		})
		if len(rule.Resources) > 0 {
			rules = append(rules, rule)
		}
	}
	if len(checks) == 0 || len(rules) == 0 {
		return nil
	}
	// An API server would apply an objectSelector to the workload's own labels.
	g.RefuseAnonymous, g.Match.ObjectSelector = false, nil
	g.Match.Rules, g.Match.Operations = rules, guardrail.On(guardrail.Create, guardrail.Update)
	modes := []guardrail.Mode{g.Mode}
	if g.Mode == guardrail.Deny && g.PodTemplates == guardrail.DenyTemplates {
		modes = append(modes, guardrail.Warn)
	} else if g.Mode == guardrail.Deny {
		modes[0] = guardrail.Warn
	}
	for i, mode := range modes {
		g.Mode = mode
		part := &Logic{guardrail: g, written: l.written, checks: checks, words: l.words, parsed: l.parsed, variables: l.variables,
			ClusterRoles: l.ClusterRoles, Lookups: l.Lookups, OfTemplates: true, onlyExempt: i > 0}
		parts = append(parts, part.finished())
	}
	return parts
}

// forNewPods keeps the exemptions that can apply to creating a pod. byName is true if one depends on the pod's name.
func forNewPods(all []guardrail.Exemption) (kept []guardrail.Exemption, byName bool) {
	for _, e := range all {
		if (len(e.Rules) == 0 || covers(e.Rules, pods)) && (len(e.Operations) == 0 || slices.Contains(e.Operations, guardrail.Create)) {
			e.Rules, e.Operations = nil, nil
			kept, byName = append(kept, e), byName || len(e.Names) > 0
		}
	}
	return kept, byName
}

// addToldCallers says who gets a warning. The pods are refused unless their controller is exempt, whoever applies the workload.
func (l *Logic) addToldCallers(c *Clause, check guardrail.Check) {
	part := Caller
	exempt := func(who caller) *tree.Node {
		certain, conditional := who.exempt(slices.Concat(StandingExemptions(l.guardrail), l.guardrail.Exempt, check.Exempt), c.view)
		if conditional != tree.False {
			part = Excuse
		}
		return tree.Or(append(certain, conditional)...)
	}
	newPods := l.guardrail.Match
	newPods.Operations, newPods.Rules = guardrail.On(guardrail.Create), guardrail.Resources("", "pods")
	sender, controller := exempt(l.sender()), exempt(caller{l, controllerRole, controllerName(), controllerGroups(), newPods})
	if l.onlyExempt {
		c.add(part, sender, tree.Not(controller))
	} else {
		c.add(part, tree.Not(tree.And(sender, controller)))
	}
}

// onlyInPods is true if something is read that a template cannot foretell, such as a pod's owner, status or node.
func onlyInPods(read *tree.Place) bool {
	namesMore := func(at *tree.Place, known ...string) bool {
		return at != nil && slices.ContainsFunc(at.Children(), func(child *tree.Place) bool { return child.IsField() && !slices.Contains(known, child.Step) })
	}
	return read.Named("spec", "nodeName").IsRead() || namesMore(read, "apiVersion", "kind", "metadata", "spec") ||
		namesMore(read.Named("metadata"), "name", "namespace", "labels", "annotations")
}

// podOfTemplate is the view in which a workload is the creation of one of its pods, with the defaults that only a pod gets.
func podOfTemplate(read *tree.Flow) view {
	spec := changes{"enableServiceLinks": tree.Of("template.spec.?enableServiceLinks.orValue(true)"),
		"serviceAccountName": tree.Of("template.spec.?serviceAccountName.orValue('default')")}
	for _, list := range []string{"containers", "initContainers"} {
		if container := containerInPod(read.Object.At("spec", list, tree.Each)); container.Form != tree.NameForm {
			spec[list] = optional(tree.Of("_0.optMap(entries, dyn(entries.map(c, _1)))", tree.Maybe(tree.Of("template.spec"), list), container))
		}
	}
	pod := tree.Of(`dyn({'apiVersion': dyn('v1'), 'kind': dyn('Pod'), 'spec': dyn(_0), 'metadata': dyn({?'name': object.metadata.?name,
		?'namespace': object.metadata.?namespace, ?'labels': template.?metadata.?labels, ?'annotations': template.?metadata.?annotations})})`,
		rebuilt(tree.Of("template.spec"), read.Object.At("spec"), fieldsOf("core/v1.PodSpec"), spec))
	resource := tree.Of("{'group': '', 'version': 'v1', 'resource': 'pods'}")
	return view{old: null,
		object: tree.Named("podOfTemplate", tree.Let("template", tree.Of("has(object.spec.jobTemplate) ? object.spec.jobTemplate.spec.template : object.spec.template"), pod)),
		request: requestFor(read.Request, tree.Of("{'group': '', 'version': 'v1', 'kind': 'Pod'}"),
			changes{"operation": tree.Text(guardrail.Create), "resource": resource, "requestResource": resource})}
}

// containerInPod gives the container c a request for each limit, and on the host's network a host port for each port.
func containerInPod(read *tree.Place) *tree.Node {
	changed := changes{}
	if requests := read.At("resources", "requests"); requests != nil {
		// CEL cannot merge two mappings, so where each has keys of its own, only the usual ones and those that are named are kept.
		keys := []string{"cpu", "ephemeral-storage", "memory", "hugepages-2Mi", "hugepages-1Gi", "nvidia.com/gpu", "amd.com/gpu"}
		for _, child := range requests.Children() {
			if child.IsField() && !slices.Contains(keys, child.Step) {
				keys = append(keys, child.Step)
			}
		}
		var pairs []*tree.Node
		for _, key := range keys {
			pairs = append(pairs, optional(tree.Text(key)), tree.Of("c.resources.requests[?_0].or(c.resources.limits[?_0])", tree.Text(key)))
		}
		merged := tree.Of(`c.?resources.?limits.orValue({}).all(k, c.resources.?requests[?k].hasValue()) ? c.?resources.?requests :
			has(c.resources.requests) ? optional.of(dyn(_0)) : c.resources.?limits`, tree.New(tree.MapForm, "", pairs...))
		changed["resources"] = rebuilt(tree.Of("c.?resources"), read.At("resources"), fieldsOf("core/v1.ResourceRequirements"), changes{"requests": optional(merged)})
	}
	if port := read.At("ports", tree.Each); port.At("hostPort") != nil {
		onHost := rebuilt(tree.Name("p"), port, fieldsOf("core/v1.ContainerPort"), changes{"hostPort": tree.Of("p.?hostPort.orValue(p.containerPort)")})
		changed["ports"] = optional(tree.Of("c.?ports.optMap(ports, template.spec.?hostNetwork.orValue(false) ? dyn(ports.map(p, _0)) : ports)", onHost))
	}
	return rebuilt(tree.Name("c"), read, fieldsOf("core/v1.Container"), changed)
}
