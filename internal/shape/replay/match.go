package replay

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/infer"
	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/internal/shape/schema"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
)

// maxReasons is how many differences an explanation lists.
const maxReasons = 5

// match returns the samples that fit a call. No values were kept, so it goes by
// the arguments' shape, at every depth.
func (r *replay) match(subject shape.Subject, arguments scan.Value) ([]shape.Sample, error) {
	list, name := subject.List(), subject.Name()
	samples := slices.DeleteFunc(slices.Clone(r.bundle.Samples), func(s shape.Sample) bool { return s.Subject != subject })
	switch {
	case len(samples) > 0:
	case r.bundle.Find(list, name) != nil:
		return nil, lang.Errorf("%.80q is in the catalogue, but no call to it was recorded", "%.80q 在目录中，但没有记录过对它的调用", name)
	default:
		return nil, lang.Errorf("the name is not among the recorded %s%s", "记录的 %s 中没有这个名字%s", list.Member, spell.Hint(name, r.bundle.IDs(list)))
	}
	given, err := infer.Arguments(arguments, r.bundle.Policy)
	if err != nil {
		return nil, lang.Errorf("arguments: %v", "arguments：%v", err)
	}
	given = infer.Declared(shape.Sample{Subject: subject, Arguments: given}, r.bundle.Find(shape.Tools, subject.Tool)).Arguments
	distance := func(s shape.Sample) int { return len(differences("", given, s.Arguments)) }
	nearer := func(a, b shape.Sample) int { return cmp.Compare(distance(a), distance(b)) }
	nearest := slices.MinFunc(samples, nearer)
	if distance(nearest) > 0 {
		// That a like call failed says nothing of this one.
		successes := slices.DeleteFunc(slices.Clone(samples), func(s shape.Sample) bool { return s.IsError })
		if len(successes) > 0 {
			samples, nearest = successes, slices.MinFunc(successes, nearer)
		}
		if r.Strict || len(successes) == 0 || !r.allows(subject, arguments, given) {
			reasons := differences("", given, nearest.Arguments)
			return nil, lang.Errorf("no sample of %s has arguments of this shape. The nearest has %s: %s", "%s 没有参数结构与此相同的样本。最接近的是 %s：%s",
				name, nearest.Arguments.Outline().Notation(), lang.Join(reasons[:min(len(reasons), maxReasons)], lang.T("; ", "；")))
		}
	}
	return slices.DeleteFunc(samples, func(s shape.Sample) bool { return nearer(s, nearest) > 0 }), nil
}

// differences lists how given departs from recorded.
func differences(path string, given, recorded *shape.Shape) (reasons []lang.Text) {
	if given == nil || recorded == nil || recorded.Unseen() {
		return nil
	}
	if slices.ContainsFunc(given.Types(), func(t string) bool { return !slices.Contains(recorded.Types(), t) }) {
		return []lang.Text{lang.T("%s is %s, not %s", "%s 是 %s，而不是 %s", path, given.Summary(), recorded.Summary())}
	}
	reasons = differences(path+"[]", given.Items, recorded.Items)
	if given.Object == nil {
		return reasons
	}
	below := func(name string) string { return strings.TrimPrefix(path+"."+name, ".") }
	for _, f := range recorded.Object.Fields {
		if other := given.Object.Field(f.Name); !f.Optional && (other == nil || other.Optional) {
			reasons = append(reasons, lang.T("%s is missing", "缺少 %s", below(f.Name)))
		}
	}
	for _, f := range append(slices.Clip(given.Object.Fields), shape.Field{Name: "*", Shape: given.Object.Values}) {
		known := cmp.Or(recorded.Object.Field(f.Name), &shape.Field{Shape: recorded.Object.Values}).Shape
		if known == nil && f.Shape != nil {
			reasons = append(reasons, lang.T("%s was not recorded", "%s 未被记录过", below(f.Name)))
		}
		reasons = append(reasons, differences(below(f.Name), f.Shape, known)...)
	}
	return reasons
}

// allows reports whether the subject's schema names every argument, and accepts them.
func (r *replay) allows(subject shape.Subject, arguments scan.Value, given *shape.Shape) bool {
	declared := r.bundle.Find(subject.List(), subject.Name())["inputSchema"]
	if subject.Prompt != "" {
		declared = schema.OfPrompt(r.bundle.Find(shape.Prompts, subject.Prompt)["arguments"])
	}
	if arguments.Absent() {
		arguments = scan.Value("{}")
	}
	return namesAll(schema.Root(declared), given) && validator(declared)(arguments)
}

func namesAll(node schema.Node, given *shape.Shape) bool {
	if given == nil || given.Object == nil && given.Items == nil {
		return true
	}
	return slices.ContainsFunc(node.Meaning().Alternatives, func(a schema.Alternative) bool {
		if given.Object == nil {
			return a.Type == "array" && namesAll(a.Items, given.Items)
		}
		describesKeys := len(a.Properties)+len(a.Patterned) > 0 || !a.Extra.IsAny()
		return describesKeys && !slices.ContainsFunc(given.Object.Fields, func(f shape.Field) bool {
			property, named := a.Properties[f.Name]
			return !named || !namesAll(property, f.Shape)
		})
	})
}
