package laravel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/nearest"
	"github.com/queuelint/queuelint/phpscan/laravel/effects"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// Cause says why Laravel does not read an option.
type Cause uint8

// The causes.
const (
	Hidden Cause = iota
	HiddenAndThrows
	ClashesWithTrait
	Misnamed
	Retired
	NotAsMethod
	NotAsProperty
	NotAsAttribute
	NotUnique
	SetWhileRunning
	SetInListenerConstructor
	HiddenMethod
	DeadlineInSeconds
	ReadonlyClass
	NotOnAction
	NotImported
	Overwritten
	ReplacesPush
	TakesNoEvent
	TakesMore
	TakesUnimported
	TakesNoError
)

// BreaksJob reports whether the option keeps the job, or its hook, from doing its work at all.
func (c Cause) BreaksJob() bool {
	return slices.Contains([]Cause{
		HiddenAndThrows, ClashesWithTrait, HiddenMethod, DeadlineInSeconds, ReadonlyClass, Overwritten, ReplacesPush,
		TakesNoEvent, TakesMore, TakesUnimported,
	}, c)
}

// IgnoredOption is something that looks like an option and has no effect.
type IgnoredOption struct {
	Site program.Site
	// Written is such as "$retries" or "timeout()"; Meant is the option's property.
	Written, Meant string
	Cause          Cause
}

// IgnoredOptions lists what the job sets in vain. What the class reads itself is not in vain.
func (j *Job) IgnoredOptions() []IgnoredOption {
	var ignored []IgnoredOption
	switch {
	case j.Class == nil || j.Kind == effects.CommandJob:
	case j.Kind == effects.ActionJob:
		ignored = j.ignoredOnAction()
	default:
		ignored = slices.Concat(j.ignoredProperties(), j.ignoredMethods(), j.ignoredHooks(), j.ignoredAttributes(),
			j.ignoredAssignments(), j.misnamedAssignments(), j.traitsOfReadonlyClass(), j.overwrittenByWorker())
	}
	return slices.DeleteFunc(ignored, func(o IgnoredOption) bool {
		return o.Site.Place().IsZero() || !o.Cause.BreaksJob() && j.uses(o.Written)
	})
}

func (j *Job) ignoredProperties() []IgnoredOption {
	var ignored []IgnoredOption
	for _, property := range j.Class.Properties() {
		if meant, cause, is := j.judgeProperty(property); is {
			ignored = append(ignored, IgnoredOption{Site: property.Site(), Written: "$" + property.Decl.Name.Text, Meant: meant, Cause: cause})
		}
	}
	return ignored
}

func (j *Job) judgeProperty(property *program.Property) (meant string, cause Cause, ignored bool) {
	name, version := property.Decl.Name.Text, j.app.Version
	value := j.app.interpreter.Default(property)
	hasDefault := property.Decl.Default != nil && !program.IsNull(value)
	if clashesWithTrait(property, value) {
		return name, ClashesWithTrait, true
	}
	if !slices.Contains(optionNames, name) {
		meant, cause = meantBy(name, value, version)
		// A static one that is named for a setter is there for its callers.
		isForCallers := strings.HasPrefix(name, "on") && property.Decl.Modifiers.Has(syntax.Static)
		return meant, cause, hasDefault && meant != "" && !isForCallers
	}
	isMessage := !j.IsCodeOfItsOwn()
	switch {
	case isMessage && (name == timeout || name == tries) && !version.AtLeast(13, 0) &&
		!property.IsPublicInstance() && !property.Decl.Modifiers.Has(syntax.Static):
		return name, HiddenAndThrows, true
	case !hasDefault:
		_, isAssigned := j.app.interpreter.Constructed(j.Class).Get(name)
		return name, Hidden, isAssigned && !property.IsPublicInstance() && slices.Contains(limitNames, name)
	case name == deleteMissing:
		// Laravel 12 reads it from the wrapper, to which only 13 copies it, and then not for a mailable.
		isWrapped := j.Kind == effects.ListenerJob || j.Kind == effects.NotificationJob
		return name, NotAsProperty, j.Kind == effects.MailableJob && version.AtLeast(12, 0) || isWrapped && version.Major == 12
	case !property.IsPublicInstance():
		return name, Hidden, true
	case name == uniqueFor || name == uniqueID:
		return name, NotUnique, !j.Has(framework.ShouldBeUnique) && !j.HasUnseenAncestor()
	}
	return name, NotAsProperty, !readings[j.Kind][name].property.in(version)
}

// meantBy returns the option that a property of another name was most likely meant to be.
func meantBy(name string, value program.Value, version framework.Version) (string, Cause) {
	if successor, ok := retiredOptions[name]; ok {
		if !version.AtLeast(8, 0) {
			return "", Retired
		}
		return successor, Retired
	}
	if option, ok := lookalikeOptions[name]; ok {
		return option, Misnamed
	}
	_, isScalar := value.(*program.Scalar)
	for _, option := range optionNames {
		if strings.EqualFold(name, option) || isScalar && len(option) > len(tries) && nearest.Distance(name, option) == 1 {
			return option, Misnamed
		}
	}
	return "", Misnamed
}

// ignoredOnAction finds a job's names for limits on an action, whose decorator reads others.
func (j *Job) ignoredOnAction() []IgnoredOption {
	var ignored []IgnoredOption
	if len(j.Dispatches) == 0 || j.Method("configurejob") != nil {
		return nil
	}
	for _, name := range limitNames {
		meant := readings[j.Kind][name].propertyName
		if property := j.Class.Property(name); property != nil && property.Decl.Default != nil && j.Class.Property(meant) == nil {
			ignored = append(ignored, IgnoredOption{Site: property.Site(), Written: "$" + name, Meant: meant, Cause: NotOnAction})
		}
	}
	return ignored
}

func (j *Job) ignoredMethods() []IgnoredOption {
	var ignored []IgnoredOption
	for _, name := range []string{timeout, tries, backoff, maxExceptions, retryUntil, failOnTimeout, uniqueFor, "retryAfter", "timeoutAt"} {
		method := j.Method(strings.ToLower(name))
		successor, retired := retiredOptions[name]
		if method == nil || readings[j.Kind][name].method.in(j.app.Version) || retired && !j.app.Version.AtLeast(8, 0) {
			continue
		}
		option := IgnoredOption{Site: method.Site(), Written: name + "()", Meant: cmp.Or(successor, name), Cause: NotAsMethod}
		if retired {
			option.Cause = Retired
		}
		ignored = append(ignored, option)
	}
	// A class that nothing dispatches may be a listener whose registration is out of view.
	if j.Kind == effects.NotificationJob || j.Kind == effects.PlainJob && len(j.Dispatches) > 0 {
		for _, name := range []string{queueName, connection} {
			written := readings[effects.ListenerJob][name].methodName
			if method := j.Method(strings.ToLower(written)); method != nil {
				ignored = append(ignored, IgnoredOption{Site: method.Site(), Written: written + "()", Meant: name, Cause: NotAsMethod})
			}
		}
	}
	return ignored
}

func (j *Job) ignoredAttributes() []IgnoredOption {
	var ignored []IgnoredOption
	namespace := syntax.NamespaceOf(j.Class.Name.Key)
	for _, attribute := range j.Class.Attributes() {
		for _, name := range optionNames {
			if written := j.app.Program.Class(attribute.Name); j.app.Composer.Exists && written.File == nil && attribute.Name.Key == namespace+strings.ToLower(name) {
				ignored = append(ignored, IgnoredOption{Site: j.Class.File.At(attribute), Written: "#[" + written.ShortName() + "]", Meant: name, Cause: NotImported})
			}
			if attribute.Name.Key == framework.OptionAttributes+strings.ToLower(name) && name != deleteMissing && !readings[j.Kind][name].attribute.in(j.app.Version) {
				written := "#[" + j.app.Program.Class(attribute.Name).ShortName() + "]"
				ignored = append(ignored, IgnoredOption{Site: j.Class.File.At(attribute), Written: written, Meant: name, Cause: NotAsAttribute})
			}
		}
	}
	return ignored
}

// ignoredAssignments finds options that are set too late, or on an object that Laravel does not look at.
func (j *Job) ignoredAssignments() []IgnoredOption {
	var ignored []IgnoredOption
	note := func(fields []program.Field, cause Cause) {
		for _, field := range fields {
			// A listener's constructor may take a service called $queue or $connection.
			if _, isScalar := program.Options(program.Join(field.Value, program.NullValue()))[0].(*program.Scalar); slices.Contains(optionNames, field.Name) &&
				(isScalar || program.DependsOn[effects.Setting](field.Value) || field.Name == delay || field.Name == backoff) && field.Value != nil {
				ignored = append(ignored, IgnoredOption{Site: field.Site, Written: "$" + field.Name, Meant: field.Name, Cause: cause})
			}
		}
	}
	if j.Kind == effects.ListenerJob {
		note(j.app.interpreter.Constructed(j.Class).Fields, SetInListenerConstructor)
	}
	if !j.IsCodeOfItsOwn() || j.DispatchesItself() != nil {
		return ignored
	}
	for _, entry := range j.Entries {
		note(j.app.interpreter.Run(entry, j.this).ThisChanges, SetWhileRunning)
	}
	return ignored
}

// misnamedAssignments finds what a constructor or a dispatch stores under a name that is no option's.
func (j *Job) misnamedAssignments() []IgnoredOption {
	var ignored []IgnoredOption
	for _, carrier := range j.carriers() {
		for _, field := range carrier.Fields {
			_, isNumber := program.AsNumber(field.Value)
			_, isTime := field.Value.(*effects.Moment)
			// A declared default is judged where it stands.
			property := j.Class.Property(field.Name)
			isJudged := property != nil && (!property.IsPublicInstance() || property.Decl.Default != nil && !program.IsNull(j.app.interpreter.Default(property)))
			if !isNumber && !isTime && !strings.HasPrefix(field.Name, "on") || carrier.Class != j.Class || slices.Contains(optionNames, field.Name) || isJudged {
				continue
			}
			// A declared property that only resembles an option may be for a middleware or a service to read.
			if meant, cause := meantBy(field.Name, field.Value, j.app.Version); meant != "" && (property == nil || cause == Retired) {
				ignored = append(ignored, IgnoredOption{Site: field.Site, Written: "$" + field.Name, Meant: meant, Cause: cause})
			}
		}
	}
	return ignored
}

// DispatchesItself returns the first step of a run that queues the job again, or nil.
func (j *Job) DispatchesItself() *program.Visit {
	for d, visit := range EffectsOf[*effects.Dispatch](j) {
		if d.Class != nil && d.Class == j.Class && d.IsQueued() {
			return visit
		}
	}
	return nil
}

// uses reports whether the class reads the property "$name" or calls the method "name()".
func (j *Job) uses(written string) bool {
	property, isProperty := strings.CutPrefix(written, "$")
	method := strings.ToLower(strings.TrimSuffix(written, "()"))
	used := false
	var visit func(syntax.Node) bool
	visit = func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Assign:
			if _, plain := node.Target.(*syntax.Prop); plain && node.Op == syntax.OpNone {
				syntax.Walk(node.Value, visit)
				return false
			}
		case *syntax.Prop:
			used = used || isProperty && node.Name.Text == property
		case *syntax.Call:
			used = used || isProperty && syntax.LastSegment(node.Name.Key) == "get_object_vars"
		case *syntax.StaticProp:
			used = used || isProperty && node.Name.Text == property
		case *syntax.MethodCall:
			used = used || node.Name.Key == method && syntax.IsThis(node.Recv)
		case *syntax.StaticCall:
			ref, _ := node.Class.(*syntax.ClassRef)
			used = used || node.Name.Key == method && ref != nil && !strings.Contains(ref.Name.Key, `\`)
		}
		return !used
	}
	for _, fn := range j.Class.Methods() {
		fn.Inspect(visit)
	}
	return used
}
