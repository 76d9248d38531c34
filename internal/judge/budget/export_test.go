package budget

// Scale is what the result of a Bound's measure is multiplied by.
const Scale = scale

// Bound is a cost's constant part, and CEL that measures the rest, if there is any.
func (c Cost) Bound() (constant float64, measure string) {
	if !c.bound.isConstant() {
		measure = measuring(c.bound)
	}
	return c.bound[constantTerm], measure
}
