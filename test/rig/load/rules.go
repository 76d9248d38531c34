package load

import (
	"fmt"
	"strconv"
	"strings"
)

const everyContainer = "(object.spec.containers + object.spec.?initContainers.orValue([]))"

// podRules are of the kinds that public policy libraries have. Each lists a pod's offenders, and finds
// none in Pod. A # stands for the rule's number, so that no two rules are the same.
var podRules = []string{
	everyContainer + `.filter(c, c.image.startsWith('registry-#.example.org/')).map(c, 'the image ' + c.image)`,
	`['owner-#', 'legacy-#'].filter(key, key in object.metadata.?labels.orValue({})).map(key, 'the label ' + key)`,
	everyContainer + `.filter(c, c.?securityContext.?privileged.orValue(false) && c.name != 'agent-#').map(c, 'the privileged container ' + c.name)`,
	`object.spec.?volumes.orValue([]).filter(v, has(v.hostPath) && v.hostPath.path.startsWith('/srv/#')).map(v, v.hostPath.path)`,
	`object.spec.containers.filter(c, c.?env.orValue([]).exists(e, e.name == 'SECRET_KEY_#' && has(e.value))).map(c, 'a secret in ' + c.name)`,
	`object.spec.?hostNetwork.orValue(false) && object.spec.?serviceAccountName.orValue('') != 'network-#' ? ['hostNetwork'] : []`,
	`object.spec.containers.filter(c, quantity(c.?resources.?limits.?memory.orValue('0')).isGreaterThan(quantity('1#Gi'))).map(c, 'the memory limit of ' + c.name)`,
	`object.spec.containers.filter(c, c.?ports.orValue([]).exists(p, p.?hostPort.orValue(0) == 2000 + #)).map(c, 'a host port of ' + c.name)`,
	`object.metadata.?annotations.orValue({}).filter(key, key.startsWith('team-#.example.com/')).map(key, 'the annotation ' + key)`,
	everyContainer + `.map(c, c.image).filter(image, image.matches(':(latest|dev-#)$'))`,
	everyContainer + `.filter(c, c.?securityContext.?capabilities.?add.orValue([]).exists(name, name in ['SYS_ADMIN', 'NET_RAW', 'CAP_#'])).map(c, c.name)`,
	`object.spec.?tolerations.orValue([]).filter(t, t.?key.orValue('') == 'example.com/pool-#').map(t, 'a toleration of ' + t.key)`,
	`object.spec.?priorityClassName.orValue('') in ['critical-#', 'reserved-#'] ? ['the priority class ' + object.spec.priorityClassName] : []`,
	`object.spec.containers.filter(c, c.?volumeMounts.orValue([]).exists(m, m.mountPath == '/data/#' && !m.?readOnly.orValue(false))).map(c, c.name)`,
	`object.spec.containers.filter(c, !has(c.readinessProbe) || c.readinessProbe.?periodSeconds.orValue(10) > 60 + #).map(c, 'the probe of ' + c.name)`,
	`object.spec.?nodeSelector[?'example.com/pool'].orValue('') == 'reserved-#' ? ['the node selector'] : []`,
	`object.spec.?securityContext.?sysctls.orValue([]).map(s, s.name).filter(name, name.startsWith('kernel.#'))`,
	everyContainer + `.filter(c, c.?securityContext.?runAsUser.orValue(object.spec.?securityContext.?runAsUser.orValue(-1)) == #).map(c, 'the user of ' + c.name)`,
	`object.spec.containers.filter(c, c.image.split('/')[0] in ['docker.io', 'mirror-#.example.org']).map(c, 'the registry of ' + c.name)`,
	`object.metadata.?labels.?app.orValue('app').matches('^(test|tmp)-[a-z0-9]+-#$') ? ['the label app'] : []`,
}

// PodRule is the nth of any number of different, natural rules on pods, as a check's offenders.
func PodRule(n int) string {
	return strings.ReplaceAll(podRules[n%len(podRules)], "#", strconv.Itoa(n))
}

// PodRules is a guardbee.yaml that adds so many rules on pods, named rule-0, rule-1 and so on.
func PodRules(count int) string {
	configuration := "apiVersion: guardbee.managed.openshift.io/v1\nkind: Configuration\nguardrails:\n"
	for n := range count {
		configuration += fmt.Sprintf(`  - name: rule-%d
    match: {rules: [{apiGroups: [""], resources: [pods]}], exceptNamespaces: [$managed]}
    checks: [{offenders: %q, message: the platform team does not allow it.}]
`, n, PodRule(n))
	}
	return configuration
}
