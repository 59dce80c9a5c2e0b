package laravel

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// weigh judges a property's value. shrinks says that SerializesModels sees it.
func (a *App) weigh(v program.Value, shrinks bool, depth int) Weight {
	var heaviest Weight
	for _, option := range program.Options(v) {
		if weight := a.weighOne(option, shrinks, depth); weight.Heft > heaviest.Heft {
			heaviest = weight
		}
	}
	return heaviest
}

func (a *App) weighOne(v program.Value, shrinks bool, depth int) Weight {
	if depth > maxNesting {
		return Weight{}
	}
	// Inside a wrapper, a type alone most often belongs to an optional field.
	if _, isByType := v.(*program.Object); effects.IsUpload(v) && (depth == 0 || !isByType) {
		return Weight{Heft: RawData, What: effects.UploadedFile}
	}
	switch v := v.(type) {
	case *effects.Bulk:
		return Weight{Heft: RawData, What: v.What, From: v.Site}
	case *effects.Rows:
		return a.weighRows(v, shrinks, depth)
	case *program.Array:
		heaviest := a.weigh(v.Rest, false, depth+1)
		if filled := a.weighFilling(v); filled.Heft > heaviest.Heft {
			heaviest = filled
		}
		for _, entry := range v.Entries {
			if weight := a.weigh(entry.Value, false, depth+1); weight.Heft > heaviest.Heft {
				heaviest = weight
			}
		}
		return heaviest
	case *program.Object:
		return a.weighObject(v, shrinks, depth)
	}
	return Weight{}
}

func (a *App) weighRows(rows *effects.Rows, shrinks bool, depth int) Weight {
	isCapped := rows.IsFixed || rows.Query != nil && a.IsBounded(rows.Query)
	if rows.Shape == effects.BaseCollection && rows.IsMapped && rows.Query != nil {
		// A list of ids bounds the query, but one object for each id still grows with the list.
		isCapped = rows.IsFixed || rows.Query.IsBounded
	}
	switch {
	case rows.Shape == effects.Lazy || rows.IsOfScalars:
		return Weight{}
	case rows.Shape == effects.Eloquent && shrinks:
		if isCapped {
			return Weight{}
		}
		return Weight{Heft: KeysOnly, From: rows.Loaded}
	case rows.Shape == effects.PlainArray && rows.IsMapped && !holdsRecords(rows.Element):
		return Weight{}
	case rows.IsMapped && rows.Query != nil && !isCapped && (rows.Query.IsOfOneParent || rows.IsGrouped) &&
		a.weigh(rows.Element, false, depth+1).Heft == Light:
		return Weight{Heft: FewRecords, From: rows.Loaded}
	case rows.Shape == effects.PlainArray && rows.Query != nil && !isCapped:
		return Weight{Heft: QueryResults, From: rows.Loaded}
	case rows.Shape == effects.Eloquent && isCapped:
		// SerializesModels would see these models.
		return a.weigh(rows.Element, false, depth)
	case rows.Shape == effects.PlainArray || isCapped && rows.Shape != effects.Page:
		return a.weigh(rows.Element, false, depth+1)
	}
	return Weight{Heft: WholeCollection, From: rows.Loaded}
}

// weighFilling judges a list that a loop gives a record for each row of a query or each line of a file.
func (a *App) weighFilling(list *program.Array) Weight {
	if list.FilledBy == nil || list.FilledBy.MayStop {
		return Weight{}
	}
	switch over := list.FilledBy.Over.(type) {
	case *effects.Bulk:
		if holdsRecords(list.Rest) {
			return Weight{Heft: RawData, What: over.What, From: over.Site}
		}
	case *effects.Rows:
		if holdsRecords(list.Rest) && over.Query != nil && !over.Query.AsksForChildren() && !a.IsBounded(over.Query) && !list.FilledBy.MaySkip {
			return Weight{Heft: QueryResults, From: over.Loaded}
		}
	}
	if effects.ReadsFileToEnd(list.FilledBy.Node) {
		return Weight{Heft: RawData, What: effects.FileContents}
	}
	return Weight{}
}

func holdsRecords(element program.Value) bool {
	_, isArray := program.As[*program.Array](element)
	_, isObject := program.As[*program.Object](element)
	return isArray || isObject
}

func (a *App) weighObject(object *program.Object, shrinks bool, depth int) Weight {
	if object.Class.Kind() == syntax.KindTrait {
		// It is the $this of a trait's method.
		if users := a.Program.Implementations(object.Class); len(users) > 0 && a.library.IsModel(users[0]) {
			object = program.InstanceOf(users[0])
		}
	}
	switch class := object.Class; {
	case a.library.IsModel(class) && shrinks:
		return Weight{}
	case a.library.IsModel(class) && depth == 0:
		return Weight{Heft: WholeModel, What: class.ShortName()}
	case a.library.IsModel(class) && object.IsExact:
		// One that new has just made, as a repository does, holds no loaded row.
		return Weight{}
	case a.library.IsModel(class):
		return Weight{Heft: NestedModel, What: class.ShortName()}
	case class.Is(framework.Request):
		return Weight{Heft: RawData, What: effects.WholeRequest}
	case class.Is(framework.EloquentCollection) && shrinks:
		return Weight{Heft: KeysOnly}
	case class.Is(framework.Collection):
		return Weight{Heft: WholeCollection}
	}
	var heaviest Weight
	for _, field := range a.stateOf(object) {
		if weight := a.weighField(object, field, depth+1); weight.Heft > heaviest.Heft {
			heaviest = weight
		}
	}
	if heaviest.Heft == NestedModel && !object.IsExact && slices.ContainsFunc(object.Class.Parents(), isRepository) {
		// The model that the container gives a repository is blank, and only starts queries.
		return Weight{}
	}
	return heaviest
}

func (a *App) weighField(object *program.Object, field program.Field, depth int) Weight {
	weight := a.weigh(field.Value, shrinksModels(object.Class), depth)
	if weight.From.File == nil && slices.Contains(program.Options(field.Value), program.Value(program.Unassigned{})) {
		return Weight{} // A type alone is no evidence for a property that may be empty.
	}
	return weight
}

func isRepository(class *program.Class) bool { return strings.HasSuffix(class.Name.Key, "repository") }
