package cluster

import (
	"cmp"
	"sync"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Grants indexes ClusterRoleBindings and RoleBindings by whom they bind. It is safe for concurrent use.
type Grants struct {
	mutex     sync.RWMutex
	byBinding map[types.NamespacedName][]grant
	// roles counts, for each holder, the bindings to each ClusterRole.
	roles map[holder]map[string]int
}

type holder struct {
	namespace, name string
	group           bool
}

type grant struct {
	holder
	role string
}

// NewGrants makes an empty index.
func NewGrants() *Grants {
	return &Grants{byBinding: map[types.NamespacedName][]grant{}, roles: map[holder]map[string]int{}}
}

// Put adds or replaces a binding. One with no namespace is a ClusterRoleBinding.
func (g *Grants) Put(object *unstructured.Unstructured) error {
	var binding struct {
		RoleRef  rbacv1.RoleRef   `json:"roleRef"`
		Subjects []rbacv1.Subject `json:"subjects"`
	}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &binding); err != nil {
		return err
	}
	var grants []grant
	for _, subject := range binding.Subjects {
		who := holder{namespace: object.GetNamespace(), name: subject.Name, group: subject.Kind == rbacv1.GroupKind}
		if subject.Kind == rbacv1.ServiceAccountKind {
			who.name = guardrail.ServiceAccountPrefix + cmp.Or(subject.Namespace, who.namespace) + ":" + subject.Name
		}
		// A Role that shares a ClusterRole's name is not that ClusterRole.
		if binding.RoleRef.Kind == "ClusterRole" {
			grants = append(grants, grant{who, binding.RoleRef.Name})
		}
	}
	g.set(object, grants)
	return nil
}

// Remove forgets a binding.
func (g *Grants) Remove(object *unstructured.Unstructured) { g.set(object, nil) }

func (g *Grants) set(object *unstructured.Unstructured, grants []grant) {
	key := types.NamespacedName{Namespace: object.GetNamespace(), Name: object.GetName()}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	for _, old := range g.byBinding[key] {
		roles := g.roles[old.holder]
		if roles[old.role]--; roles[old.role] == 0 {
			delete(roles, old.role)
		}
		if len(roles) == 0 {
			delete(g.roles, old.holder)
		}
	}
	delete(g.byBinding, key)
	for _, added := range grants {
		if g.roles[added.holder] == nil {
			g.roles[added.holder] = map[string]int{}
		}
		g.roles[added.holder][added.role]++
		g.byBinding[key] = grants
	}
}

func (g *Grants) become(other *Grants) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.byBinding, g.roles = other.byBinding, other.roles
}

// Roles lists the ClusterRoles that a caller is bound to, cluster-wide or in the namespace.
func (g *Grants) Roles(user string, groups []string, namespace string) []string {
	g.mutex.RLock()
	defer g.mutex.RUnlock()
	var roles []string
	collect := func(name string, group bool) {
		for role := range g.roles[holder{"", name, group}] {
			roles = append(roles, role)
		}
		if namespace != "" {
			for role := range g.roles[holder{namespace, name, group}] {
				roles = append(roles, role)
			}
		}
	}
	collect(user, false)
	for _, group := range groups {
		collect(group, true)
	}
	return roles
}
