package effects

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// maxOwners bounds how many models a morphTo relation is followed into.
const maxOwners = 6

var inverseOfMorph = []syntax.Word{syntax.WordOf("morphMany"), syntax.WordOf("morphOne")}

// ownersOf returns the models that a morphTo relation may lead to, which are those that declare its inverse, or nil.
func (l *Library) ownersOf(child *program.Class, relation string) program.Value {
	var owners []*program.Class
	childWord := syntax.WordOf(child.ShortName())
	for _, file := range l.program.Files() {
		if !file.Outline.Mentions(childWord) || !slices.ContainsFunc(inverseOfMorph, file.Outline.Mentions) {
			continue
		}
		for _, fn := range file.Functions() {
			if fn.Owner == nil || !slices.ContainsFunc(inverseOfMorph, fn.Decl.Mentions) || !declaresInverse(fn, child, relation) {
				continue
			}
			if fn.Owner.IsConcrete() {
				owners = append(owners, fn.Owner)
			} else {
				owners = append(owners, l.program.Implementations(fn.Owner)...)
			}
		}
	}
	var choice program.Choice
	for _, owner := range owners {
		choice.Add(program.InstanceOf(owner))
	}
	if len(program.Options(choice.Value())) > maxOwners {
		return nil
	}
	// Another model may own the child without declaring it.
	return program.Join(choice.Value(), nil)
}

func declaresInverse(fn *program.Function, child *program.Class, relation string) bool {
	declares := false
	fn.Inspect(func(node syntax.Node) bool {
		if call, ok := node.(*syntax.MethodCall); ok && (call.Name.Key == "morphmany" || call.Name.Key == "morphone") && len(call.Args) > 1 {
			constant, _ := call.Args[0].Value.(*syntax.ClassConst)
			name, _ := call.Args[1].Value.(*syntax.String)
			if constant != nil && name != nil && name.Value == relation {
				class, _ := constant.Class.(*syntax.ClassRef)
				declares = declares || class != nil && child.Is(class.Name.Key)
			}
		}
		return !declares
	})
	return declares
}
