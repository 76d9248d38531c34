package engine

import (
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/decls"
	"k8s.io/apimachinery/pkg/util/version"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/guardbee/guardbee/internal/judge/compiler"
)

// Kubernetes is the minor number of a Kubernetes 1.x release.
type Kubernetes uint

// The oldest releases that accept each kind of generated CEL, and the newest whose CEL is known.
const (
	OldestWithConditions Kubernetes = 28
	OldestWithPolicies   Kubernetes = 30
	Newest               Kubernetes = 37
)

// dialect is the CEL that one Kubernetes release accepts in new objects.
type dialect struct {
	// condition is what a match condition sees, and generated what everything else does.
	condition, generated *cel.Env
	stored               *cel.Env
}

var dialects sync.Map

func dialectOf(release Kubernetes) *dialect {
	build, _ := dialects.LoadOrStore(release, sync.OnceValue(func() *dialect { return newDialect(release) }))
	return build.(func() *dialect)()
}

func newDialect(release Kubernetes) *dialect {
	request := requestType()
	// An API server compiles new expressions against the library of the release before it.
	base := environment.MustBaseEnvSet(version.MajorMinor(1, uint(release)-1))
	set := must(base.Extend(environment.VersionedOptions{
		IntroducedVersion: version.MajorMinor(1, 0),
		DeclTypes:         []*apiservercel.DeclType{request},
		EnvOptions: []cel.EnvOption{
			cel.Variable("object", cel.DynType),
			cel.Variable("oldObject", cel.DynType),
			cel.Variable("request", request.CelType()),
		},
	}))
	condition, named := set.NewExpressionsEnv(), cel.MapType(cel.StringType, cel.DynType)
	return &dialect{condition: condition, stored: base.StoredExpressionsEnv(), generated: must(condition.Extend(
		cel.Variable("variables", named), cel.Variable("oldVariables", named), cel.Variable("params", named),
		cel.Variable(compiler.NowName, cel.TimestampType),
		cel.Variable(compiler.RolesName, cel.ListType(cel.StringType)),
	))}
}

// CheckCondition returns the error with which a release's API server would refuse a match condition.
func CheckCondition(release Kubernetes, condition string) error {
	_, issues := dialectOf(release).condition.Compile(condition)
	return issues.Err()
}

// interpreterEnv has Kubernetes' functions without its cost tracker, which makes evaluation several
// times slower, and quadratic in a list's length. The meter takes its place.
var interpreterEnv = sync.OnceValue(func() *cel.Env {
	var functions []*decls.FunctionDecl
	plain := must(cel.NewEnv(cel.OptionalTypes()))
	own := plain.Functions()
	for name, function := range dialectOf(Newest).stored.Functions() {
		if known, found := own[name]; !found || len(function.OverloadDecls()) > len(known.OverloadDecls()) {
			functions = append(functions, function)
		}
	}
	return must(plain.Extend(cel.FunctionDecls(functions...)))
})

// requestType declares the fields of `request` that the API server offers.
func requestType() *apiservercel.DeclType {
	text := apiservercel.StringType
	texts := apiservercel.NewListType(text, -1)
	type fields = map[string]*apiservercel.DeclType
	object := func(name string, types fields) *apiservercel.DeclType {
		declared := map[string]*apiservercel.DeclField{}
		for field, t := range types {
			declared[field] = apiservercel.NewDeclField(field, t, false, nil, nil)
		}
		return apiservercel.NewObjectType("kubernetes."+name, declared)
	}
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
