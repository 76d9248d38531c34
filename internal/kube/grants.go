package kube

import (
	"cmp"
	"context"
	"slices"
	"sync"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/types"
)

// BindingResources are the resources that bind callers to roles.
var BindingResources = [...]string{"clusterrolebindings", "rolebindings"}

// BindingPath is the URL path of one of the BindingResources.
func BindingPath(resource string) string {
	return Path(rbacv1.SchemeGroupVersion.WithResource(resource))
}

// Binding is what Grants reads of a RoleBinding or, if it has no namespace, a ClusterRoleBinding.
type Binding struct {
	Metadata struct {
		Namespace       string `json:"namespace"`
		Name            string `json:"name"`
		ResourceVersion string `json:"resourceVersion"`
	} `json:"metadata"`
	RoleRef  rbacv1.RoleRef   `json:"roleRef"`
	Subjects []rbacv1.Subject `json:"subjects"`
}

// Grants indexes bindings by whom they bind. The zero value is empty. It is safe for concurrent use.
type Grants struct {
	mutex     sync.RWMutex
	byBinding map[types.NamespacedName]grant
	byHolder  map[holder][]heldRole
}

type grant struct {
	role    string
	holders []holder
}

type holder struct {
	namespace, name string
	group           bool
}

// heldRole counts a holder's bindings to one ClusterRole.
type heldRole struct {
	name     string
	bindings int
}

// Load puts every binding of one of the BindingResources, and returns the resourceVersion to watch from.
func (g *Grants) Load(ctx context.Context, client *Client, resource string) (string, error) {
	return List(ctx, client, BindingPath(resource), func(binding *Binding) error { g.Put(binding); return nil })
}

// Put adds or replaces a binding. To remove one, put it with no subjects.
func (g *Grants) Put(binding *Binding) {
	key := types.NamespacedName{Namespace: binding.Metadata.Namespace, Name: binding.Metadata.Name}
	added := grant{role: binding.RoleRef.Name}
	for _, subject := range binding.Subjects {
		who := holder{namespace: key.Namespace, name: subject.Name, group: subject.Kind == rbacv1.GroupKind}
		if subject.Kind == rbacv1.ServiceAccountKind {
			who.name = "system:serviceaccount:" + cmp.Or(subject.Namespace, who.namespace) + ":" + subject.Name
		}
		added.holders = append(added.holders, who)
	}

	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.byBinding == nil {
		g.byBinding, g.byHolder = map[types.NamespacedName]grant{}, map[holder][]heldRole{}
	}
	g.count(g.byBinding[key], -1)
	delete(g.byBinding, key)
	// A Role that shares a ClusterRole's name is not that ClusterRole.
	if binding.RoleRef.Kind == "ClusterRole" && len(added.holders) > 0 {
		g.count(added, 1)
		g.byBinding[key] = added
	}
}

func (g *Grants) count(given grant, change int) {
	for _, who := range given.holders {
		held := g.byHolder[who]
		i := slices.IndexFunc(held, func(role heldRole) bool { return role.name == given.role })
		if i < 0 {
			i, held = len(held), append(held, heldRole{name: given.role})
		}
		if held[i].bindings += change; held[i].bindings == 0 {
			held = slices.Delete(held, i, i+1)
		}
		if g.byHolder[who] = held; len(held) == 0 {
			delete(g.byHolder, who)
		}
	}
}

// Roles lists the ClusterRoles that a caller is bound to, cluster-wide or in the namespace.
func (g *Grants) Roles(user string, groups []string, namespace string) []string {
	g.mutex.RLock()
	defer g.mutex.RUnlock()
	var roles []string
	for _, namespace := range slices.Compact([]string{"", namespace}) {
		for i, name := range slices.Concat([]string{user}, groups) {
			for _, role := range g.byHolder[holder{namespace, name, i > 0}] {
				roles = append(roles, role.name)
			}
		}
	}
	return roles
}
