package fairtable_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// anything prints as nothing under any verb, and notes that it was used.
type anything struct{ used *bool }

func (a anything) Format(fmt.State, rune) { *a.used = true }

// go vet cannot check a call with two formats, so this does.
func TestEveryMessageFitsItsArgumentsInBothLanguages(t *testing.T) {
	files, checked := token.NewFileSet(), 0
	for _, path := range sourceFiles(t) {
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			formats, arguments := messageCall(node)
			used, args := make([]bool, arguments), make([]any, arguments)
			for i := range args {
				args[i] = anything{&used[i]}
			}
			for _, format := range formats {
				if checked++; strings.Contains(fmt.Sprintf(format, args...), "%!") {
					t.Errorf("%s: %q does not take %d arguments", files.Position(node.Pos()), format, arguments)
				}
			}
			if slices.Contains(used, false) {
				t.Errorf("%s: an argument is in neither language", files.Position(node.Pos()))
			}
		}
	}
	if checked < 1000 {
		t.Errorf("only %d formats were found", checked)
	}
}

// messageCall returns the two formats of a call such as lang.T(en, zh, args...).
func messageCall(node ast.Node) (formats []string, arguments int) {
	call, isCall := node.(*ast.CallExpr)
	if !isCall || len(call.Args) < 2 || call.Ellipsis.IsValid() {
		return nil, 0
	}
	name, _ := call.Fun.(*ast.SelectorExpr)
	args := call.Args
	switch {
	case name == nil:
		return nil, 0
	case fmt.Sprint(name.X) == "fault" && name.Sel.Name == "New":
		args = args[2:]
	case name.Sel.Name != "Linef" && fmt.Sprint(name.X) != "lang":
		return nil, 0
	}
	for _, arg := range args[:2] {
		literal, isLiteral := arg.(*ast.BasicLit)
		if !isLiteral {
			return nil, 0
		}
		format, _ := strconv.Unquote(literal.Value)
		formats = append(formats, format)
	}
	return formats, len(args) - 2
}
