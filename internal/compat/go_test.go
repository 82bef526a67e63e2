package compat_test

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/fairtable/fairtable"

var repository = os.DirFS("../..")

// walkSources visits the module's Go files, but for tests and the folders named.
func walkSources(t *testing.T, skip []string, visit func(name string, source []byte)) {
	check(t, fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains(append(skip, ".git", "testdata", "node_modules", "examples"), entry.Name()):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		source, err := fs.ReadFile(repository, name)
		visit(name, source)
		return err
	}))
}

// publicPackages are found rather than named, so that none becomes public unseen.
func publicPackages(t *testing.T) (paths listing) {
	walkSources(t, []string{"internal"}, func(name string, source []byte) {
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.PackageClauseOnly)
		if check(t, err); file.Name.Name != "main" {
			paths = append(paths, path.Join(module, path.Dir(name)))
		}
	})
	return paths.sorted()
}

func TestTheGoAPIIsPinned(t *testing.T) {
	t.Parallel()
	paths := publicPackages(t)
	var log bytes.Buffer
	list := exec.CommandContext(t.Context(), "go", append([]string{"list", "-export", "-f", "{{.Export}}"}, paths...)...)
	list.Stderr = &log
	out, err := list.Output()
	if err != nil {
		t.Fatalf("go list: %v\n%s", err, &log)
	}
	compiled := strings.Split(string(out), "\n")
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(compiled[slices.Index(paths, path)])
	})
	var api goAPI
	for _, path := range paths {
		pkg, err := packages.Import(path)
		check(t, err)
		api.addPackage(pkg)
	}
	for _, line := range api.listing {
		if strings.Contains(line, "internal/") {
			t.Errorf("this would make an internal type public: %s", line)
		}
	}
	pin(t, "go", api.listing)
}

type goAPI struct{ listing }

func (api *goAPI) addPackage(pkg *types.Package) {
	for _, id := range pkg.Scope().Names() {
		object, name := pkg.Scope().Lookup(id), qualify(pkg)+"."+id
		if !object.Exported() {
			continue
		}
		switch object := object.(type) {
		case *types.Const:
			// An untyped constant is today's limit or format, whose value may rise.
			if api.add("%s is a constant of %s", name, spell(object.Type())); !strings.HasPrefix(spell(object.Type()), "untyped") {
				api.add("%s = %s", name, object.Val().ExactString())
			}
		case *types.TypeName:
			api.addType(name, types.Unalias(object.Type()))
		case *types.Var:
			api.add("%s is a variable of %s", name, spell(object.Type()))
		default:
			api.add("%s is %s", name, spell(object.Type()))
		}
	}
}

func (api *goAPI) addType(name string, t types.Type) {
	if named, ok := t.(*types.Named); ok && named.TypeParams().Len() > 0 {
		api.add("%s is generic, as %s", name, spell(t))
	}
	switch under := t.Underlying().(type) {
	case *types.Struct:
		if api.add("%s is a struct", name); types.Comparable(t) {
			api.add("%s is comparable", name)
		}
		for i := range under.NumFields() {
			if field := under.Field(i); field.Exported() {
				api.add("%s.%s is %s", name, field.Name(), spell(field.Type()))
				if key, _, _ := strings.Cut(reflect.StructTag(under.Tag(i)).Get("json"), ","); key != "" {
					api.add("%s.%s is %q in JSON", name, field.Name(), key)
				}
			}
		}
	case *types.Interface:
		api.add("%s is an interface", name)
		for method := range under.Methods() {
			api.add("%s requires %s", name, method.Name())
		}
	default:
		api.add("%s is %s", name, spell(under))
	}
	for receiver, of := range map[string]types.Type{name: t, name + " (pointer)": types.NewPointer(t)} {
		for method := range types.NewMethodSet(of).Methods() {
			onValue := types.NewMethodSet(t).Lookup(method.Obj().Pkg(), method.Obj().Name()) != nil
			if method.Obj().Exported() && onValue == (of == t) {
				api.add("%s has %s%s", receiver, method.Obj().Name(), strings.TrimPrefix(spell(method.Type()), "func"))
			}
		}
	}
}

func qualify(pkg *types.Package) string {
	if pkg.Path() == module {
		return pkg.Name()
	}
	return strings.TrimPrefix(pkg.Path(), module+"/")
}

// spell leaves out the names of a function's parameters, on which no caller depends.
func spell(t types.Type) string {
	signature, isFunc := t.(*types.Signature)
	if !isFunc {
		return types.TypeString(t, qualify)
	}
	var generics, params, results []string
	for p := range signature.TypeParams().TypeParams() {
		generics = append(generics, spell(p)+" "+spell(p.Constraint()))
	}
	for v := range signature.Params().Variables() {
		params = append(params, spell(v.Type()))
	}
	for v := range signature.Results().Variables() {
		results = append(results, spell(v.Type()))
	}
	if last := len(params) - 1; signature.Variadic() {
		params[last] = "..." + strings.TrimPrefix(params[last], "[]")
	}
	enclose := func(format string, items []string) string {
		if len(items) == 0 {
			return ""
		}
		return fmt.Sprintf(format, strings.Join(items, ", "))
	}
	return "func" + enclose("[%s]", generics) + "(" + strings.Join(params, ", ") + ")" + enclose(" (%s)", results)
}

func TestTheGoPinTellsABreakFromAnAddition(t *testing.T) {
	const source = `package p
		type Code string
		const Late Code = "late"
		type State interface { Over() bool }
		type Line struct { Qty int ` + "`json:\"qty\"`" + ` }
		func (Line) Empty() bool
		func Play(s State, moves ...string) error`
	tryPlants(t, source, func(source string) listing {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "p.go", source, 0)
		check(t, err)
		pkg, err := (&types.Config{IgnoreFuncBodies: true}).Check("p", files, []*ast.File{file}, nil)
		check(t, err)
		var api goAPI
		api.addPackage(pkg)
		return api.listing
	}, []plant{
		{"func Play", "func play", true},
		{"...string", "[]string", true},
		{`"late"`, `"tardy"`, true},
		{"Over() bool", "Over() bool; Undo()", true},
		{"Over() bool", "", true},
		{"Qty int", "Qty int64", true},
		{`"qty"`, `"quantity"`, true},
		{"Qty int", "picks []string; Qty int", true}, // no longer comparable
		{"(Line) Empty", "(*Line) Empty", true},
		{"Qty int", "Offer string; Qty int", false},
		{"type Line", "type Undoer interface { State; Undo() }; type Line", false},
		{"func Play", "func (*Line) Add(); func Play", false},
	})
}
