package plainqueue

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// maxCallerDepth is how many calls above a queue's own code its worker loop, or a lock round it, is looked for.
const maxCallerDepth = 4

// maxDetour is how many calls from a queue's own code its wrappers of a client are looked for. Each caller is walked
// afresh, so without it each would walk the whole app.
const maxDetour = 4

type reader struct {
	program *program.Program
	library *library
	model   Model
	walked  map[*syntax.Func]bool
	// ofQueue holds the functions that may be a queue's own code, and the callers that lead there.
	ofQueue map[*syntax.Func]bool
	// statements are all that were seen, among which a claim's reaper may be.
	statements []located
}

// Read finds the project's own queues. It parses only the files that may be part of one.
func Read(p *program.Program) *Model { return read(p, triggers) }

func read(p *program.Program, triggers []trigger) *Model {
	r := &reader{program: p, library: &library{takers: map[string]bool{}}, walked: map[*syntax.Func]bool{}, ofQueue: map[*syntax.Func]bool{}}
	pending := r.triggered(triggers...)
	for _, fn := range pending {
		r.ofQueue[fn.Decl] = true
	}
	for range maxCallerDepth + 1 {
		pending = r.callersOf(slices.DeleteFunc(pending, func(fn *program.Function) bool { return !r.walk(fn) }))
	}
	r.settleLeases()
	if len(r.stranded()) > 0 {
		for _, fn := range r.triggered(reaperTriggers...) {
			r.walk(fn)
		}
		r.settleLeases()
	}
	r.model.Pops = slices.DeleteFunc(r.model.Pops, func(pop *Pop) bool { return !pop.isQueue })
	return &r.model
}

func (r *reader) triggered(triggers ...trigger) []*program.Function {
	return r.functions(
		func(file *program.File) bool {
			return slices.ContainsFunc(triggers, func(t trigger) bool { return t.fitsFile(file) })
		},
		func(fn *program.Function) bool {
			return slices.ContainsFunc(triggers, func(t trigger) bool { return t.fits(fn) })
		})
}

func (r *reader) functions(inFile func(*program.File) bool, test func(*program.Function) bool) []*program.Function {
	var functions []*program.Function
	for _, file := range r.program.AllFiles() {
		if !inFile(file) {
			continue
		}
		for _, fn := range file.Functions() {
			if test(fn) {
				functions = append(functions, fn)
			}
		}
	}
	return functions
}

// callersOf lists the functions that may call the given ones.
func (r *reader) callersOf(callees []*program.Function) []*program.Function {
	var callers []trigger
	for _, fn := range callees {
		name := fn.Decl.Name.Key
		if name == "" || name == "__construct" {
			continue
		}
		callers = append(callers, trigger{mentions: groups(syntax.LastSegment(name)), nearby: r.namesOfOwner(fn)})
		if r.library.takers[name] {
			callers = append(callers, trigger{mentions: groups(name), holds: mayServeWorker})
		}
	}
	return r.triggered(callers...)
}

// namesOfOwner lists the names by which a caller may know the class of a method.
func (r *reader) namesOfOwner(fn *program.Function) [][]syntax.Word {
	if fn.Owner == nil {
		return nil
	}
	var names []syntax.Word
	for _, class := range slices.Concat(fn.Owner.Lineage(), r.program.Implementations(fn.Owner)) {
		if class.Method(fn.Decl.Name.Key) != nil {
			names = append(names, syntax.WordOf(class.ShortName()))
		}
	}
	return [][]syntax.Word{names}
}

// mayServeWorker reports whether the function may hand a task on, or hold a worker's loop or its catch.
func mayServeWorker(fn *program.Function) bool {
	return isNamedAsTaker(fn) || mentionsAny(fn.Decl, syntax.WordsOf(loopKeywords, "catch"))
}

// isNamedAsTaker rules out names such as get() and next(), which say nothing of an object of unknown class.
func isNamedAsTaker(fn *program.Function) bool {
	return takeWords.names(fn.Decl.Name.Text) || queueWords.names(fn.Decl.Name.Text)
}

// walk reads one function as an entry point, and reports whether its callers may add to what it shows.
func (r *reader) walk(fn *program.Function) bool {
	if r.walked[fn.Decl] || fn.IsAbstract() {
		return false
	}
	r.walked[fn.Decl] = true
	// An interpreter follows a function into only so many contexts, and a client's wrapper has one for each query.
	interpreter := program.NewInterpreter(r.program, r.library, program.AllPaths)
	interpreter.KeepNear(func(callee *program.Function) bool { return r.ofQueue[callee.Decl] }, maxDetour)
	summary := interpreter.Run(fn, nil)
	visits := run(program.Trace(fn, summary.Steps))
	claims := r.readClaims(visits)
	takes := slices.Concat(claims, r.readPops(visits))
	returnsTask := func(take *program.Visit) bool { return slices.Contains(sourcesOf(summary.Result), take.Step.Effect) }
	for visit, a := range effects[*action](visits) {
		if a.role == takesTask || a.role == mayTakeTask && visits.runsResultOf(a) {
			takes = append(takes, visit)
		}
	}
	if isNamedAsTaker(fn) && slices.ContainsFunc(takes, returnsTask) {
		r.library.takers[fn.Decl.Name.Key] = true
	}
	r.readLoops(visits, takes)
	// Callers add nothing to a pop whose loop is in view, and whose task stays here. They may lock a claim.
	isOpen := func(take *program.Visit) bool { return !take.Within(program.InLoop) || returnsTask(take) }
	leadsToQueue := len(claims)+len(r.readPromotions(visits))+len(r.readResponse(visits)) > 0 || slices.ContainsFunc(takes, isOpen)
	r.ofQueue[fn.Decl] = r.ofQueue[fn.Decl] || leadsToQueue
	return leadsToQueue
}
