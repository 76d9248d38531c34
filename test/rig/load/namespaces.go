package load

import (
	"fmt"
	"strconv"
	"strings"
)

// namespaceRules compare a pod with its namespace, and find nothing wrong with Pod. The second refuses what podRules' second does.
var namespaceRules = []string{
	everyContainer + `.filter(c, !c.image.startsWith(namespaceObject.metadata.?annotations[?'example.com/registry-#'].orValue('registry.example.com/'))).map(c, c.image)`,
	`['owner-#', 'team'].filter(key, key in object.metadata.?labels.orValue({}) && object.metadata.labels[key] != namespaceObject.metadata.labels[?key].orValue(''))`,
	`namespaceObject.metadata.labels[?'example.com/trusted-#'].hasValue() ? [] : ` + everyContainer + `.filter(c, c.?securityContext.?privileged.orValue(false)).map(c, c.name)`,
	`object.spec.?tolerations.orValue([]).filter(t, t.?key.orValue('') == 'example.com/pool-#' && t.?value != namespaceObject.metadata.labels[?'pool']).map(t, t.key)`,
	`namespaceObject.metadata.labels[?'tier'].orValue('') != 'production-#' && object.spec.?priorityClassName.orValue('') == 'high' ? ['the priority class'] : []`,
}

// NamespaceRules is PodRules with rules that read namespaceObject.
func NamespaceRules(count int) string {
	configuration := PodRules(count)
	for n := range count {
		rule := strings.ReplaceAll(namespaceRules[n%len(namespaceRules)], "#", strconv.Itoa(n))
		configuration = strings.Replace(configuration, fmt.Sprintf("%q", PodRule(n)), fmt.Sprintf("%q", rule), 1)
	}
	return configuration
}
