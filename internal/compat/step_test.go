package compat_test

import (
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

// A step is something that a user does with the samples, and what the release that made them answered.
type step struct {
	Run     string  `json:"run,omitempty"`     // a command line
	Writes  string  `json:"writes,omitempty"`  // the file that has its answer, if standard output has not
	Call    string  `json:"call,omitempty"`    // or a request
	Headers headers `json:"headers,omitempty"` // of the request
	Until   string  `json:"until,omitempty"`   // a state to ask again for
	Dated   bool    `json:"dated,omitempty"`   // it works only at the samples' own time

	Code   int `json:"code"`   // the exit code or the status
	Answer any `json:"answer"` // in which null stands for any value

	// only names the fields whose values are promised, of an answer that is worked
	// out afresh. The other fields need only be there. With nil, all are promised.
	only []string
}

// keeping is for an answer that a later version may improve on.
func (s step) keeping(fields ...string) step {
	s.only = append([]string{}, fields...)
	return s
}

func (p *program) take(s step) (code int, answer any, said string) {
	if s.Run != "" {
		code, stdout, stderr := p.run(s.Run)
		if s.Writes != "" {
			file, _ := os.ReadFile(s.Writes) // one that is missing has none of the fields
			stdout = string(file)
		}
		return code, decode(stdout), stderr
	}
	for tries := 0; ; tries++ {
		code, said = p.call(s.Headers, s.Call)
		if answer = decode(said); s.Until == "" || at(answer, "state") == s.Until || tries == 3000 {
			return code, answer, said
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// record fills in what this version answers.
func (p *program) record(s *step) {
	code, answer, said := p.take(*s)
	if code != s.Code && (s.Code != 0 || code/100 != 2) || s.Until != "" && at(answer, "state") != s.Until {
		p.t.Fatalf("%s%s: %d %.600s", s.Run, s.Call, code, said)
	}
	for name := range objectAt(answer) {
		if s.only != nil && !slices.Contains(s.only, name) {
			answer.(object)[name] = nil
		}
	}
	s.Code, s.Answer = code, p.promised(answer)
}

func (p *program) replay(s step) {
	code, answer, said := p.take(s)
	if code != s.Code {
		p.t.Errorf("%s%s: %d, and the release gave %d: %.600s", s.Run, s.Call, code, s.Code, said)
	} else if lost := missing("answer", s.Answer, answer); lost != nil {
		p.t.Errorf("%s%s:\n%s", s.Run, s.Call, excerpt(lost))
	}
}

// unpromised are the fields that hold words for people, or depend on the time of asking.
var unpromised = []string{"message", "notes", "text", "label", "history", "picture", "deadline", "updated_at"}

// promised blanks wording and this machine's paths.
func (p *program) promised(v any) any {
	switch v := v.(type) {
	case object:
		if _, isText := v["zh"]; isText {
			return nil
		}
		for name, field := range v {
			if v[name] = p.promised(field); slices.Contains(unpromised, name) {
				v[name] = nil
			}
		}
	case []any:
		for i, item := range v {
			v[i] = p.promised(item)
		}
	case string:
		if strings.Contains(v, p.dir) {
			return nil
		}
	}
	return v
}

// missing lists what was in an answer, and is not in it now. New fields are no loss.
func missing(path string, was, now any) (lost []string) {
	switch was := was.(type) {
	case nil:
		return nil
	case object:
		for _, name := range slices.Sorted(maps.Keys(was)) {
			if field, found := objectAt(now)[name]; found {
				lost = append(lost, missing(path+"."+name, was[name], field)...)
			} else {
				lost = append(lost, path+"."+name+" is gone")
			}
		}
		return lost
	case []any:
		if len(listAt(now)) == len(was) {
			for i, item := range listAt(now) {
				lost = append(lost, missing(fmt.Sprintf("%s[%d]", path, i), was[i], item)...)
			}
			return lost
		}
	case float64:
		if n, ok := now.(float64); ok && math.Abs(n-was) < 1e-6 { // processors round differently
			return nil
		}
	default:
		if was == now {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s was %.200s, and is %.200s", path, encode(was), encode(now))}
}

func TestAnAnswerMayOnlyGainFields(t *testing.T) {
	const was = `{"valid": true, "total": 4180, "message": null, "meals": [{"diner": "A"}, {"diner": "B"}]}`
	for _, p := range []plant{
		{"true", "false", true},
		{"4180", "4181", true},
		{"4180", `"4180"`, true},
		{`"message"`, `"note"`, true},
		{`, {"diner": "B"}`, "", true},
		{`"B"`, `"C"`, true},
		{"null", `"reworded"`, false},
		{`"A"`, `"A", "kcal": 500`, false},
	} {
		if lost := missing("answer", decode(was), decode(strings.Replace(was, p.old, p.new, 1))); (lost != nil) != p.breaks {
			t.Errorf("%q to %q: %v", p.old, p.new, lost)
		}
	}
}
