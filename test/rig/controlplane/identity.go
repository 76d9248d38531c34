package controlplane

import (
	"context"
	"errors"
	"os"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	hiveinternal "github.com/openshift/hive/apis/hiveinternal/v1alpha1"
	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	authuser "k8s.io/apiserver/pkg/authentication/user"
	rbacv1ac "k8s.io/client-go/applyconfigurations/rbac/v1"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The administrator, whom Hive acts as.
const (
	AdminUser  = "system:admin"
	AdminGroup = authuser.SystemPrivilegedGroup
)

// Scheme is that of every client made here: Kubernetes, CRDs and Hive. Add other types before Start.
var Scheme = newScheme()

func newScheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, apiextensionsv1.AddToScheme, hivev1.AddToScheme, hiveinternal.AddToScheme)
	utilruntime.Must(builder.AddToScheme(scheme))
	return scheme
}

func (c *Cluster) createAdmin(host string) (err error) {
	if c.authority, err = newAuthority(); err != nil {
		return err
	}
	cert, key, err := c.authority.issueClient(AdminUser, []string{AdminGroup})
	if err != nil {
		return err
	}
	c.Config = &rest.Config{
		Host:            host,
		TLSClientConfig: rest.TLSClientConfig{CAData: c.authority.pem(), CertData: cert, KeyData: key},
		QPS:             -1,
	}
	c.Client, err = client.NewWithWatch(c.Config, client.Options{Scheme: Scheme})
	return err
}

// As returns a configuration that impersonates user. The API server adds system:authenticated, or
// system:unauthenticated for system:anonymous, and a service account's own groups if none are given.
func (c *Cluster) As(user string, groups ...string) *rest.Config {
	config := rest.CopyConfig(c.Config)
	config.Impersonate = rest.ImpersonationConfig{UserName: user, Groups: groups}
	return config
}

// ClientAs returns a client for As(user, groups...). It shares the administrator's discovery, so it is cheap.
func (c *Cluster) ClientAs(user string, groups ...string) (client.Client, error) {
	return client.New(c.As(user, groups...), client.Options{Scheme: Scheme, Mapper: c.Client.RESTMapper()})
}

// Kubeconfig returns a kubeconfig for the same caller as As. It holds that caller's own certificate,
// so that `kubectl --as` works on top of it. Only system:anonymous is impersonated.
func (c *Cluster) Kubeconfig(user string, groups ...string) ([]byte, error) {
	if namespace, _, err := serviceaccount.SplitUsername(user); err == nil && len(groups) == 0 {
		groups = serviceaccount.MakeGroupNames(namespace)
	}
	auth := &clientcmdapi.AuthInfo{}
	if user == authuser.Anonymous {
		auth.Impersonate, auth.ImpersonateGroups = user, groups
		user, groups = AdminUser, []string{AdminGroup}
	}
	var err error
	if auth.ClientCertificateData, auth.ClientKeyData, err = c.authority.issueClient(user, groups); err != nil {
		return nil, err
	}
	const name = "guardbee"
	return clientcmd.Write(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: c.Config.Host, CertificateAuthorityData: c.Config.CAData}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: auth},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		CurrentContext: name,
	})
}

// KubeconfigFile writes Kubeconfig(user, groups...) into Dir and returns its path.
func (c *Cluster) KubeconfigFile(user string, groups ...string) (string, error) {
	kubeconfig, err := c.Kubeconfig(user, groups...)
	if err != nil {
		return "", err
	}
	file, err := os.CreateTemp(c.Dir, "kubeconfig-")
	if err != nil {
		return "", err
	}
	_, err = file.Write(kubeconfig)
	return file.Name(), errors.Join(err, file.Close())
}

// AllowEveryone makes every caller a cluster-admin, so that RBAC never answers in a guardrail's place.
func (c *Cluster) AllowEveryone(ctx context.Context) error {
	return c.grantClusterAdmin(ctx, "everyone-is-admin", authuser.AllAuthenticated, authuser.AllUnauthenticated)
}

// grantClusterAdmin returns once the binding is in force.
func (c *Cluster) grantClusterAdmin(ctx context.Context, bindingName string, groups ...string) error {
	binding := rbacv1ac.ClusterRoleBinding(bindingName).
		WithRoleRef(rbacv1ac.RoleRef().WithAPIGroup(rbacv1.GroupName).WithKind("ClusterRole").WithName("cluster-admin"))
	for _, group := range groups {
		binding.WithSubjects(rbacv1ac.Subject().WithAPIGroup(rbacv1.GroupName).WithKind(rbacv1.GroupKind).WithName(group))
	}
	if err := c.Client.Apply(ctx, binding, fieldOwner); err != nil {
		return err
	}
	return wait.PollUntilContextTimeout(ctx, pollInterval, patience, true, func(ctx context.Context) (bool, error) {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			Groups:             groups,
			ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: "*", Group: "*", Resource: "*"},
		}}
		err := c.Client.Create(ctx, review)
		return review.Status.Allowed, err
	})
}
