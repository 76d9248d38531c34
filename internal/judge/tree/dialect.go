package tree

import (
	"sync"

	"github.com/google/cel-go/cel"
	"k8s.io/apimachinery/pkg/util/version"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"
)

// Kubernetes is the minor number of a Kubernetes 1.x release.
type Kubernetes uint

// The oldest releases that accept each kind of generated CEL, and the newest whose CEL is known.
const (
	OldestWithConditions       Kubernetes = 28
	OldestWithPolicies         Kubernetes = 30
	OldestWithMutatingPolicies Kubernetes = 36
	Newest                     Kubernetes = 37
)

// The names that only the server binds.
const (
	NowName   = "guardbee.now"
	RolesName = "guardbee.clusterRoles"
	// ItemName is bound while the item on which a rule failed is looked for.
	ItemName = "guardbee.item"
	// ReadFunction gives one of a guardrail's reads. It takes ClusterName, the source's key, a namespace and a name.
	ReadFunction = "guardbee.read"
	ClusterName  = "guardbee.cluster"
)

// NamespaceName is the request's Namespace. An API server declares it in match conditions too, but there it is null.
const NamespaceName = "namespaceObject"

// LooksUp reports whether the expression reads anything of the cluster, so that no match condition can hold it.
func (n *Node) LooksUp() bool { return n.Mentions(NamespaceName) || n.Mentions(ClusterName) }

// DeclareRead declares ReadFunction.
func DeclareRead(binding ...cel.OverloadOpt) cel.EnvOption {
	return cel.Function(ReadFunction, cel.Overload("guardbee_read", []*cel.Type{cel.DynType, cel.DynType, cel.DynType, cel.DynType}, cel.DynType, binding...))
}

// Dialect is the CEL that one Kubernetes release accepts in new objects.
type Dialect struct {
	// Condition is what a match condition sees. Everything also has the variables, and the server's own names.
	Condition, Everything *cel.Env
	// Stored has all the functions that the release can run.
	Stored *cel.Env
}

var dialects sync.Map

// DialectOf builds a release's dialect once.
func DialectOf(release Kubernetes) *Dialect {
	build, _ := dialects.LoadOrStore(release, sync.OnceValue(func() *Dialect { return newDialect(release) }))
	return build.(func() *Dialect)()
}

func newDialect(release Kubernetes) *Dialect {
	request, namespace := requestType(), namespaceType()
	// An API server compiles new expressions against the library of the release before it.
	base := environment.MustBaseEnvSet(version.MajorMinor(1, uint(release)-1))
	set := must(base.Extend(environment.VersionedOptions{
		IntroducedVersion: version.MajorMinor(1, 0),
		DeclTypes:         []*apiservercel.DeclType{request, namespace},
		EnvOptions: []cel.EnvOption{
			cel.Variable("object", cel.DynType),
			cel.Variable("oldObject", cel.DynType),
			cel.Variable("request", request.CelType()),
		},
	}))
	condition, named := set.NewExpressionsEnv(), cel.MapType(cel.StringType, cel.DynType)
	return &Dialect{Condition: condition, Stored: base.StoredExpressionsEnv(), Everything: must(condition.Extend(
		cel.ParserExpressionSizeLimit(4<<20), cel.Variable("variables", named), cel.Variable("oldVariables", named), cel.Variable("params", named), cel.Variable("reads", named),
		cel.Variable(NowName, cel.TimestampType), cel.Variable(RolesName, cel.ListType(cel.StringType)), cel.Variable(ItemName, cel.DynType),
		cel.Variable(NamespaceName, namespace.CelType()), cel.Variable(ClusterName, cel.DynType), DeclareRead(),
	))}
}

// CheckCondition returns the error with which a release's API server would refuse a match condition.
func CheckCondition(release Kubernetes, condition string) error {
	_, issues := DialectOf(release).Condition.Compile(condition)
	return issues.Err()
}

type fields = map[string]*apiservercel.DeclType

func object(name string, types fields) *apiservercel.DeclType {
	declared := map[string]*apiservercel.DeclField{}
	for field, t := range types {
		declared[field] = apiservercel.NewDeclField(field, t, false, nil, nil)
	}
	return apiservercel.NewObjectType("kubernetes."+name, declared)
}

// namespaceType declares the fields of namespaceObject that the API server offers, other than UID, which it never fills in.
func namespaceType() *apiservercel.DeclType {
	text, number, time := apiservercel.StringType, apiservercel.IntType, apiservercel.TimestampType
	texts, byKey := apiservercel.NewListType(text, -1), apiservercel.NewMapType(text, text, -1)
	condition := object("NamespaceCondition", fields{"status": text, "type": text, "lastTransitionTime": time, "message": text, "reason": text})
	return object("Namespace", fields{
		"metadata": object("NamespaceMetadata", fields{"name": text, "generateName": text, "labels": byKey, "annotations": byKey, "finalizers": texts,
			"creationTimestamp": time, "deletionTimestamp": time, "deletionGracePeriodSeconds": number, "generation": number, "resourceVersion": text}),
		"spec":   object("NamespaceSpec", fields{"finalizers": texts}),
		"status": object("NamespaceStatus", fields{"conditions": apiservercel.NewListType(condition, -1), "phase": text}),
	})
}

// requestType declares the fields of `request` that the API server offers.
func requestType() *apiservercel.DeclType {
	text := apiservercel.StringType
	texts := apiservercel.NewListType(text, -1)
	kind := object("GroupVersionKind", fields{"group": text, "version": text, "kind": text})
	resource := object("GroupVersionResource", fields{"group": text, "version": text, "resource": text})
	return object("AdmissionRequest", fields{
		"kind": kind, "resource": resource, "subResource": text,
		"requestKind": kind, "requestResource": resource, "requestSubResource": text,
		"name": text, "namespace": text, "operation": text, "dryRun": apiservercel.BoolType, "options": apiservercel.DynType,
		"userInfo": object("UserInfo", fields{"username": text, "uid": text, "groups": texts, "extra": apiservercel.NewMapType(text, texts, -1)}),
	})
}

// must is for environments, which are built from constants.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
