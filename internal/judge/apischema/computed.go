package apischema

import (
	"cmp"
	"encoding/base64"
	"maps"
	"strings"
)

// computed has, by type, the defaults that an API server works out from other values, and that data therefore
// cannot hold. Each runs on a mapping that is otherwise complete. test/check compares them with a real API server.
var computed = map[string]func(fields mapping){
	"core/v1.Container":          func(f mapping) { setDefault(f, "imagePullPolicy", pullPolicy(text(f, "image"))) },
	"core/v1.EphemeralContainer": func(f mapping) { setDefault(f, "imagePullPolicy", pullPolicy(text(f, "image"))) },
	"core/v1.PodSpec": func(f mapping) {
		// No cluster takes a pod with no containers, so no rule expects a null there. Examples often leave them out.
		if f["containers"] == nil {
			delete(f, "containers")
		}
		if account := cmp.Or(text(f, "serviceAccountName"), text(f, "serviceAccount")); account != "" {
			f["serviceAccountName"], f["serviceAccount"] = account, account
		}
	},
	"core/v1.Volume": func(f mapping) {
		// An API server drops a key that it does not know, and a volume with no source is an emptyDir.
		known := Named("core/v1.Volume").Struct().Fields
		maps.DeleteFunc(f, func(key string, _ any) bool { return known[key] == nil })
		if len(f) == 1 {
			f["emptyDir"] = mapping{}
		}
	},
	"core/v1.Pod":                     completePod,
	"core/v1.Secret":                  completeSecret,
	"core/v1.ServiceSpec":             completeService,
	"core/v1.LimitRangeItem":          completeLimits,
	"core/v1.ReplicationController":   completeReplicationController,
	"batch/v1.Job":                    completeJob,
	"networking/v1.NetworkPolicySpec": completeNetworkPolicy,
	"apps/v1.DaemonSet": func(f mapping) {
		setDefault(ensure(f, "metadata", "annotations"), "deprecated.daemonset.template.generation", "1")
	},
	"apiextensions/v1.CustomResourceDefinitionNames": func(f mapping) {
		setDefault(f, "singular", strings.ToLower(text(f, "kind")))
		setDefault(f, "listKind", text(f, "kind")+"List")
	},
}

// These stand in for values that only a cluster can choose.
const (
	someUID       = "00000000-0000-4000-8000-000000000000"
	someClusterIP = "172.30.0.2"
)

func pullPolicy(image string) string {
	name, _, hasDigest := strings.Cut(image, "@")
	_, tag, _ := strings.Cut(name[strings.LastIndex(name, "/")+1:], ":")
	if tag == "latest" || tag == "" && !hasDigest && image != "" {
		return "Always"
	}
	return "IfNotPresent"
}

func completePod(pod mapping) {
	spec := child(pod, "spec")
	for _, container := range append(entries(spec, "containers"), entries(spec, "initContainers")...) {
		inherit(child(container, "resources"), "requests", "limits")
		for _, port := range entries(container, "ports") {
			if spec["hostNetwork"] == true {
				setDefault(port, "hostPort", port["containerPort"])
			}
		}
	}
	for _, taint := range []string{"node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"} {
		tolerated := false
		for _, t := range entries(spec, "tolerations") {
			tolerated = tolerated || cmp.Or(text(t, "key"), taint) == taint && cmp.Or(text(t, "effect"), "NoExecute") == "NoExecute"
		}
		if list, _ := spec["tolerations"].([]any); !tolerated {
			spec["tolerations"] = append(list, mapping{"key": taint, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": int64(300)})
		}
	}
}

func completeSecret(secret mapping) {
	plain := child(secret, "stringData")
	for key := range plain {
		ensure(secret, "data")[key] = base64.StdEncoding.EncodeToString([]byte(text(plain, key)))
	}
	delete(secret, "stringData")
}

func completeService(spec mapping) {
	if text(spec, "type") != "ExternalName" {
		setDefault(spec, "clusterIP", someClusterIP)
		setDefault(spec, "clusterIPs", []any{spec["clusterIP"]})
	}
}

func completeLimits(limits mapping) {
	if text(limits, "type") == "Container" {
		inherit(limits, "default", "max")
		inherit(limits, "defaultRequest", "default")
		inherit(limits, "defaultRequest", "min")
	}
}

func completeReplicationController(controller mapping) {
	if labels := child(controller, "spec", "template", "metadata", "labels"); labels != nil {
		setDefault(child(controller, "spec"), "selector", maps.Clone(labels))
		setDefault(child(controller, "metadata"), "labels", maps.Clone(labels))
	}
}

func completeJob(job mapping) {
	spec, metadata := child(job, "spec"), child(job, "metadata")
	if spec["manualSelector"] != true {
		labels := ensure(spec, "template", "metadata", "labels")
		for _, prefix := range []string{"", "batch.kubernetes.io/"} {
			setDefault(labels, prefix+"job-name", text(metadata, "name"))
			setDefault(labels, prefix+"controller-uid", someUID)
		}
		setDefault(ensure(spec, "selector", "matchLabels"), "batch.kubernetes.io/controller-uid", someUID)
	}
	if labels := child(spec, "template", "metadata", "labels"); labels != nil {
		setDefault(metadata, "labels", maps.Clone(labels))
	}
}

func completeNetworkPolicy(spec mapping) {
	if spec["egress"] != nil {
		setDefault(spec, "policyTypes", []any{"Ingress", "Egress"})
	}
	setDefault(spec, "policyTypes", []any{"Ingress"})
}

// inherit gives one map of a mapping the entries that it lacks and another has.
func inherit(fields mapping, to, from string) {
	for key, value := range child(fields, from) {
		setDefault(ensure(fields, to), key, value)
	}
}

// mapping is a JSON object.
type mapping = map[string]any

func setDefault(fields mapping, key string, value any) {
	if fields[key] == nil {
		fields[key] = value
	}
}

func text(fields mapping, key string) string {
	value, _ := fields[key].(string)
	return value
}

// child is nil if there is no mapping at the path.
func child(fields mapping, path ...string) mapping {
	for _, key := range path {
		fields, _ = fields[key].(mapping)
	}
	return fields
}

// ensure is child, but makes what is missing.
func ensure(fields mapping, path ...string) mapping {
	for _, key := range path {
		if child(fields, key) == nil {
			fields[key] = mapping{}
		}
		fields = child(fields, key)
	}
	return fields
}

func entries(fields mapping, key string) (found []mapping) {
	list, _ := fields[key].([]any)
	for _, item := range list {
		if entry, isMapping := item.(mapping); isMapping {
			found = append(found, entry)
		}
	}
	return found
}
