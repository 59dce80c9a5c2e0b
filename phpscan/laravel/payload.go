package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Heft says why something weighs on a payload.
type Heft uint8

// The reasons, lightest first.
const (
	Light Heft = iota
	// KeysOnly is an Eloquent collection under SerializesModels.
	KeysOnly
	// FewRecords are made from the children of one row, as the lines of an invoice are, or one from each group of rows.
	FewRecords
	WholeModel
	NestedModel
	WholeCollection
	QueryResults
	RawData
)

// Weight is what makes a value heavy.
type Weight struct {
	Heft Heft
	// What describes RawData, or names a model.
	What string
	// From is where the data was read, if that is in view.
	From program.Site
}

// Cargo is a heavy part of a job's payload.
type Cargo struct {
	Weight
	// Site is the parameter or property, Name its name, and Carrier the job, or a listener's event.
	Site          program.Site
	Name, Carrier string
	// Dispatch is where the evidence comes from, or nil when the type is enough.
	Dispatch *effects.Dispatch
}

// maxNesting is how many wrappers deep a payload is searched.
const maxNesting = 3

// Cargo lists the serialised state that grows with the data.
func (j *Job) Cargo() []Cargo { return withOneWholeModel(j.allCargo()) }

func (j *Job) allCargo() []Cargo {
	switch j.Kind {
	case effects.ClosureJob:
		return j.capturedCargo()
	case effects.ActionJob:
		return j.argumentCargo()
	case effects.ListenerJob:
		return j.eventCargo()
	case effects.CommandJob:
		return nil
	}
	var cargo []Cargo
	for _, d := range j.Dispatches {
		if !j.isSentToSync(d) {
			cargo = append(cargo, slices.DeleteFunc(j.app.cargoOf(d.Object, d), j.isBetterKnown)...)
		}
	}
	if len(j.Dispatches) == 0 {
		cargo = j.app.cargoOf(program.InstanceOf(j.Class), nil)
	}
	return cargo
}

// withOneWholeModel keeps the first of a carrier's properties that store a model whole, since one missing trait is one cause.
func withOneWholeModel(cargo []Cargo) []Cargo {
	first := map[string]program.Site{}
	for _, c := range cargo {
		if _, seen := first[c.Carrier]; c.Heft == WholeModel && !seen {
			first[c.Carrier] = c.Site
		}
	}
	return slices.DeleteFunc(cargo, func(c Cargo) bool { return c.Heft == WholeModel && c.Site != first[c.Carrier] })
}

// isBetterKnown reports whether a collection is known by its type alone, at a dispatch that a caller in view
// reaches with a query's rows.
func (j *Job) isBetterKnown(cargo Cargo) bool {
	isTraced := func(d *effects.Dispatch) bool {
		v, _ := d.Object.Get(cargo.Name)
		rows, ok := v.(*effects.Rows)
		return ok && rows.Query != nil && d.Site == cargo.Dispatch.Site
	}
	return cargo.Heft == WholeCollection && !isTraced(cargo.Dispatch) && slices.ContainsFunc(j.Dispatches, isTraced)
}

func (j *Job) eventCargo() []Cargo {
	var cargo []Cargo
	fired := map[*program.Class]bool{}
	for _, d := range j.Dispatches {
		if event, ok := program.As[*program.Object](d.Args[0]); ok && !j.app.library.IsModel(event.Class) {
			cargo, fired[event.Class] = append(cargo, j.app.cargoOf(event, d)...), true
		}
	}
	for _, entry := range j.Entries {
		for _, event := range append(j.app.eventsOf(entry), j.app.Program.ClassesOf(j.registeredEvent(entry.Decl.Name.Key))...) {
			// A skim does not see the writes by which a model fires its events.
			if !j.app.library.IsModel(event) && (len(j.Dispatches) == 0 || !fired[event] && j.app.mappedEvents()[event]) {
				cargo = append(cargo, j.app.cargoOf(program.InstanceOf(event), nil)...)
			}
		}
	}
	return cargo
}

func (j *Job) argumentCargo() []Cargo {
	var cargo []Cargo
	for _, entry := range j.Entries {
		for _, d := range j.Dispatches {
			for i, param := range entry.Decl.Params[:min(len(d.Args), len(entry.Decl.Params))] {
				if weight := j.app.weigh(d.Args[i], true, 0); weight.Heft > Light {
					cargo = append(cargo, Cargo{Weight: weight, Site: entry.File.At(param), Name: param.Name, Carrier: j.Name, Dispatch: d})
				}
			}
		}
	}
	return cargo
}

func choosesItsState(class *program.Class) bool {
	return class.Method("__sleep") != nil || class.Method("__serialize") != nil
}

// stateOf lists the properties that an object has when it is serialised.
func (a *App) stateOf(object *program.Object) []program.Field {
	if choosesItsState(object.Class) || effects.IsCarbonDate(object.Class) {
		return nil
	}
	if !object.IsExact {
		object = a.interpreter.Constructed(object.Class).With(object.Fields...)
	}
	fields := slices.Clone(object.Fields)
	for i, field := range fields {
		if property := object.Class.Property(field.Name); property != nil && field.Value == nil {
			fields[i].Value = a.interpreter.Typed(property.Owner, property.Decl.Type, property.Decl.Doc)
		}
	}
	return fields
}

func (a *App) cargoOf(object *program.Object, d *effects.Dispatch) []Cargo {
	var cargo []Cargo
	for _, field := range a.stateOf(object) {
		weight := a.weighField(object, field, 0)
		if weight.Heft == WholeCollection && weight.From.File == nil && holdsNoRows(object.Class, field.Name) {
			continue
		}
		if site := cargoSite(object.Class, field); weight.Heft > Light && !site.Place().IsZero() {
			cargo = append(cargo, Cargo{Weight: weight, Site: site, Name: field.Name, Carrier: object.Class.ShortName(), Dispatch: d})
		}
	}
	return cargo
}

// holdsNoRows reports whether a class's use of a property shows that a collection there is a record or a list of ids.
func holdsNoRows(class *program.Class, property string) bool {
	return isReadAsRecord(class, property) || isReadAsKeys(class, property) || mayBePlain(class.Property(property))
}

// mayBePlain reports whether a property, which may be nil, has a type such as array or Collection|string. A
// collection from no query is then either not what it gets, or a small part of a record.
func mayBePlain(property *program.Property) bool {
	return property != nil && slices.ContainsFunc(property.Decl.Type.Names, func(name syntax.Name) bool {
		return name.Key == "string" || name.Key == "int" || name.Key == "array"
	})
}

// shrinksModels reports whether a class has SerializesModels, or an unseen ancestor that may bring it.
func shrinksModels(class *program.Class) bool {
	return class.Is(framework.SerializesModels) || (&Job{Class: class}).HasUnseenAncestor()
}

// cargoSite is the property's declaration, which for a promoted one is the parameter.
func cargoSite(class *program.Class, field program.Field) program.Site {
	if property := class.Property(field.Name); property != nil {
		return property.Site()
	}
	if constructor := class.Method("__construct"); constructor != nil {
		if i := constructor.ParamPosition(field.Name); i >= 0 {
			return constructor.File.At(constructor.Decl.Params[i])
		}
	}
	if field.Site.File != class.File && !class.Is(framework.Mailable) {
		return program.Site{}
	}
	return field.Site
}
