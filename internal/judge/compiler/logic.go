// Package compiler turns a guardrail into CEL. Exemptions, scope, ratcheting and messages are
// handled here, once. The result has the shape of a ValidatingAdmissionPolicy, and the server
// evaluates the very same text, so the two cannot disagree.
package compiler

import (
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Logic is a compiled guardrail.
type Logic struct {
	// Condition is for matchConditions: false only where the guardrail certainly admits.
	Condition string
	// Variables may refer to earlier ones, as variables.NAME, and are evaluated when first read.
	Variables []Variable
	// Refusals are in the order in which they are reported.
	Refusals []Refusal
	// Opening is how the message of every refusal begins, such as "NAME would refuse ".
	Opening string
	// ClusterRoles are those whose bindings the logic reads.
	ClusterRoles []string
	// NotNative says why the guardrail can be no policy. It is empty if it can.
	NotNative string
}

// Variable is a named expression.
type Variable struct {
	Name       string
	Expression string
	// OfStored makes `object` mean the stored object.
	OfStored bool
	// OfCaller is true of a condition that reads nothing but the caller's name and groups.
	OfCaller bool
	// Source is set where the guardrail's author wrote the expression.
	Source *Source
}

// Source is where an author's expression stands, and what is asked of it.
type Source struct {
	// Field is relative to the guardrail.
	Field *field.Path
	// List is true for a list of offenders, and false for a condition.
	List bool
	// OneObject is true where the expression runs on each object in turn and may not read oldObject.
	OneObject bool
}

// Standalone is the expression with OfStored spelt out, as a policy needs it.
func (v Variable) Standalone() string {
	if v.OfStored {
		return "[oldObject].map(object,\n" + v.Expression + "\n)[0]"
	}
	return v.Expression
}

// Refusal is one way in which a request can fail.
type Refusal struct {
	// When names the variable that is true if it does.
	When string
	// Message is an expression for the text of the denial.
	Message string
	// Fallback is the text if Message cannot be evaluated.
	Fallback string
}

// The variables that every Logic has, and that explain an admit.
const (
	VarSelected = "selected"
	VarInScope  = "inScope"
	VarExempt   = "exempt"
	// VarApplies is true if the request is selected, in scope and not exempt.
	VarApplies = "applies"
	// VarName is the object's name. Authors may read it.
	VarName = "name"
)

// The names that only the server binds. A guardrail that reads one stays a webhook.
const (
	NowName   = "guardbee.now"
	RolesName = "guardbee.clusterRoles"
)
