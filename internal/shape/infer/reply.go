package infer

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/lang"
)

// maxBlocks is where a reply's blocks stop being told apart by position. The rest merge into the last.
const maxBlocks = 16

var mediaType = lazy.Regexp(`^(text|image|audio|video|font|application)/[a-z][a-z0-9.+-]{0,40}(;profile=mcp-app)?$`)

// A Call is a request and its answer, still with their values.
type Call struct {
	shape.Subject
	Label     string
	Arguments scan.Value
	Result    scan.Value
	ErrorCode int        // in place of a result
	Index     scan.Index // through which the result was found, if any
}

func at(place string, err error) error {
	if err == nil {
		return nil
	}
	return lang.Errorf("%s: %v", "%s：%v", place, err)
}

// SampleOf erases the values of a call.
func SampleOf(call Call, policy shape.Policy) (s shape.Sample, err error) {
	s = shape.Sample{Subject: call.Subject, Label: call.Label, ErrorCode: call.ErrorCode, IsError: call.ErrorCode != 0}
	s.Resource = MaskURI(s.Resource)
	w := walker{policy: policy, said: map[string]bool{}, judged: map[string]bool{}, index: call.Index}
	if w.index == nil {
		w.index = scan.Index{}
	}
	if s.Arguments, err = w.ofArguments(call.Arguments); err != nil || s.IsError {
		return s, at("arguments", err)
	}
	for text := range w.said {
		w.said[text] = true
	}
	result, err := w.index.Members(call.Result)
	if err != nil {
		return s, at("response", err)
	}
	flag := result["isError"]
	if s.IsError = string(flag) == "true"; !s.IsError && !flag.Absent() && string(flag) != "false" {
		return s, lang.Errorf("isError: must be true or false", "isError：必须是 true 或 false")
	}
	if !result["structuredContent"].Absent() {
		if s.Structured, err = w.payload(result["structuredContent"]); err != nil {
			return s, at("structuredContent", err)
		}
	}
	if s.Meta, err = w.metaOf(result["_meta"]); err != nil {
		return s, at("_meta", err)
	}
	member := BlocksMember(call.Method())
	if result[member].Absent() && s.Structured != nil {
		return s, nil
	}
	return s, w.addBlocks(&s, member, result[member])
}

// BlocksMember names the member of a result that lists its blocks.
func BlocksMember(method string) string {
	return map[string]string{shape.CallTool: "content", shape.GetPrompt: "messages", shape.ReadResource: "contents"}[method]
}

// Arguments returns the shape of a call's arguments, of which no value is ever kept.
func Arguments(arguments scan.Value, policy shape.Policy) (*shape.Shape, error) {
	return walker{policy: policy, said: map[string]bool{}}.ofArguments(arguments)
}

func (w walker) ofArguments(arguments scan.Value) (*shape.Shape, error) {
	if arguments.Absent() {
		arguments = scan.Value("{}")
	}
	if !arguments.Is('{') {
		return nil, lang.Errorf("must be a JSON object", "必须是 JSON 对象")
	}
	// "." is the reply's own top, which has nothing to do with that of the arguments.
	inner := func(patterns []string) []string {
		return slices.DeleteFunc(slices.Clone(patterns), func(p string) bool { return shape.Matches(p, nil) })
	}
	w.policy, w.arguments = shape.Policy{Maps: inner(w.policy.Maps), Names: inner(w.policy.Names)}, true
	return w.payload(arguments)
}

func (w walker) addBlocks(s *shape.Sample, member string, list scan.Value) error {
	if !list.Is('[') {
		_, err := list.Elements()
		return at(member, err)
	}
	var earlier rehearsal
	blocks, members := w.index.Scan(list), map[string]scan.Value{}
	blocks.Enter()
	for i := 0; blocks.More(']'); i++ {
		role, err := w.nextBlock(&blocks, members, s.Prompt != "")
		if err == nil && i >= maxBlocks && s.Resource == "" && earlier.repeats(w, members) {
			continue
		}
		var block *shape.Shape
		if err == nil {
			block, err = w.blockOf(members, s.Resource != "")
		}
		switch {
		case err != nil:
			return lang.Errorf("%s[%d]: %v", "%s[%d]：%v", member, i, err)
		case i >= maxBlocks:
			s.Content[maxBlocks-1] = shape.Merge(s.Content[maxBlocks-1], block)
		case s.Prompt != "":
			s.Content, s.Roles = append(s.Content, block), append(s.Roles, role)
		default:
			s.Content = append(s.Content, block)
		}
	}
	return nil
}

// nextBlock puts a block's members in place of the last one's. A prompt wraps each in a message.
func (w walker) nextBlock(blocks *scan.Scanner, members map[string]scan.Value, ofPrompt bool) (role string, err error) {
	if clear(members); !ofPrompt && blocks.Peek() == '{' {
		return "", blocks.Members(members)
	}
	raw, role := scan.Value(blocks.Skip()), "user"
	if ofPrompt {
		if w.index.Get(raw, "role").Text() == "assistant" {
			role = "assistant"
		}
		raw = w.index.Get(raw, "content")
	}
	found, err := w.index.Members(raw)
	maps.Copy(members, found)
	return role, err
}

func (w walker) blockOf(members map[string]scan.Value, ofResource bool) (_ *shape.Shape, err error) {
	var body *shape.Shape
	kind := members["type"].Text()
	switch {
	case ofResource:
		kind = "contents"
		body, err = w.otherBlock(members)
	case !w.isName([]byte(kind)):
		return nil, lang.Errorf("a block needs a type, such as text", "内容块需要 type，例如 text")
	case kind == "text" && !members["text"].Is('"'):
		return nil, lang.Errorf("a text block needs a string named text", "文本块需要字符串字段 text")
	case kind == "text":
		w.block = true
		body, err = w.payload(members["text"])
	default:
		delete(members, "type")
		body, err = w.otherBlock(members)
	}
	return &shape.Shape{Object: &shape.Object{Fields: []shape.Field{{Name: kind, Shape: body}}}}, err
}

// otherBlock shapes a block that is not text. A media type is protocol, not data, so it stays.
func (w walker) otherBlock(members map[string]scan.Value) (*shape.Shape, error) {
	var policy shape.Policy
	if mediaType.MatchString(cmp.Or(members["mimeType"].Text(), w.index.Get(members["resource"], "mimeType").Text())) {
		policy.Keep = []string{"mimeType"}
		if members["mimeType"].Text() == "" {
			policy.Keep = []string{"resource.mimeType"}
		}
	}
	maps.DeleteFunc(members, func(name string, _ scan.Value) bool {
		return slices.Contains([]string{"annotations", "icons", "_meta"}, name)
	})
	return walker{policy: policy, judged: w.judged, index: w.index}.ofMembers(members)
}

func (w walker) metaOf(raw scan.Value) (*shape.Shape, error) {
	members, _ := w.index.Members(raw) // a _meta that is no object says nothing
	if maps.DeleteFunc(members, func(key string, _ scan.Value) bool { return isPlumbing(key) }); len(members) == 0 {
		return nil, nil
	}
	return walker{namespaced: true, judged: w.judged, index: w.index}.ofMembers(members)
}

// isPlumbing reports whether a key of a _meta comes and goes with the SDK. That of MCP Apps does not.
func isPlumbing(key string) bool {
	return strings.HasPrefix(key, "io.modelcontextprotocol/") && key != "io.modelcontextprotocol/ui" ||
		slices.Contains([]string{"progressToken", "traceparent", "tracestate", "baggage", "ttlMs", "cacheScope"}, key)
}
