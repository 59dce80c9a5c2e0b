package laravel

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// runningJob is the property in which a worker gives a job its handle on the queue.
const runningJob = "job"

// traitProperty is one that a trait of the framework declares in every release, public and untyped.
type traitProperty struct {
	trait, traitName string
	// isList says that it starts empty, and not null.
	isList bool
}

var (
	queueableOption = traitProperty{trait: framework.BusQueueable, traitName: "Queueable"}
	queueableList   = traitProperty{trait: framework.BusQueueable, traitName: "Queueable", isList: true}

	traitProperties = map[string]traitProperty{
		queueName: queueableOption, connection: queueableOption, delay: queueableOption, afterCommit: queueableOption,
		"chainQueue": queueableOption, "chainConnection": queueableOption, "chainCatchCallbacks": queueableOption,
		"middleware": queueableList, "chained": queueableList,
		runningJob: {trait: framework.InteractsWithQueue, traitName: "InteractsWithQueue"},
		"batchId":  {trait: framework.Batchable, traitName: "Batchable"},
	}
)

// TraitWith names the framework's trait that declares a property, and tells whether a job may assign it as an option.
func TraitWith(property string) (name string, isOption bool) {
	declared := traitProperties[property]
	return declared.traitName, declared.trait == framework.BusQueueable
}

// clashesWithTrait reports whether a class declares a trait's property in another way. A subclass may change the default.
func clashesWithTrait(property *program.Property, value program.Value) bool {
	decl := property.Decl
	original, isShared := traitProperties[decl.Name.Text]
	declares := func(trait *program.Class) bool { return trait.File == nil && trait.Is(original.trait) }
	if !isShared || !slices.ContainsFunc(property.Owner.Lineage(), declares) {
		return false
	}
	if len(decl.Type.Names) > 0 || !property.IsPublicInstance() {
		return true
	}
	if !slices.ContainsFunc(property.Owner.Traits(), declares) {
		return false
	}
	if !original.isList {
		return decl.Default != nil && !program.IsNull(value)
	}
	list, isArray := value.(*program.Array)
	return decl.Default == nil || !isArray || len(list.Entries) > 0
}

// overwrittenByWorker finds data that a constructor keeps in the property which the worker fills.
func (j *Job) overwrittenByWorker() []IgnoredOption {
	if j.Kind != effects.PlainJob || j.RunsOnlyInline || !j.Has(framework.InteractsWithQueue) || j.Method("setjob") != nil {
		return nil
	}
	field, isAssigned := j.app.interpreter.Constructed(j.Class).Field(runningJob)
	declared := j.Class.Property(runningJob)
	if !isAssigned || program.IsNull(field.Value) || declared != nil && clashesWithTrait(declared, j.app.interpreter.Default(declared)) {
		return nil
	}
	return []IgnoredOption{{Site: field.Site, Written: "$" + runningJob, Cause: Overwritten}}
}

// statefulTraits are the framework's traits that declare properties.
var statefulTraits = []string{framework.BusQueueable, framework.InteractsWithQueue, framework.Batchable}

// traitsOfReadonlyClass finds the first trait whose properties keep PHP from loading the job's class.
func (j *Job) traitsOfReadonlyClass() []IgnoredOption {
	for _, class := range j.Class.Parents() {
		if class.File == nil || !class.Decl().Modifiers.Has(syntax.Readonly) {
			continue
		}
		for _, trait := range class.Traits() {
			if slices.ContainsFunc(statefulTraits, trait.Is) {
				return []IgnoredOption{{Site: class.Mention(trait.Name.Key), Written: trait.ShortName(), Cause: ReadonlyClass}}
			}
		}
	}
	return nil
}
