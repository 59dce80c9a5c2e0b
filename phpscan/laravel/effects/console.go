package effects

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
)

func (l *Library) artisanMethod(c *program.Call) (program.Value, bool) {
	switch c.Name.Key {
	case "command":
		l.runLater(c)
		return nil, true
	case "queue":
		line, _ := program.AsString(c.Arg(0))
		return l.emitDispatch(c, &Dispatch{Kind: CommandJob, Class: l.Command(line), Object: l.wrapper(c)}), true
	case "call", "callsilently":
		l.runCommand(c)
		return nil, true
	}
	return nil, false
}

// commandCallers are the methods by which one command runs another.
var commandCallers = names("call callSilent callSilently")

func (l *Library) runCommand(c *program.Call) {
	line, _ := program.AsString(c.Arg(0))
	if command := l.Command(line); command != nil {
		l.Perform(c.Walk, &Dispatch{Kind: CommandJob, Class: command}, l.invoked(command, c), c.Site)
	}
}

// RunOf returns what a command does. It is walked apart, so that asking changes nothing that the rules read.
func (l *Library) RunOf(command *program.Class) []program.Visit {
	if l.aside == nil {
		l.aside, l.commandRuns = l.Fork(), map[*program.Class][]program.Visit{}
	}
	visits, isKnown := l.commandRuns[command]
	if !isKnown {
		run := l.aside.Interpreter.Record(command.Site(), func(w program.Walk) {
			l.aside.Perform(w, &Dispatch{Kind: CommandJob, Class: command}, program.InstanceOf(command), program.Site{})
		})
		visits = program.Trace(run.Function, run.Steps)
		l.commandRuns[command] = visits
	}
	return visits
}

// Command finds the project's command by its class, or by the first word of a command line.
func (l *Library) Command(line string) *program.Class {
	name, _, _ := strings.Cut(line, " ")
	if class := l.program.Named(name); class.IsConcrete() || name == "" {
		return concrete(class)
	}
	if l.commands == nil {
		l.commands = map[string]*program.Class{}
		for _, class := range l.program.Classes() {
			if class.IsConcrete() && class.Is(framework.Command) {
				l.commands[l.commandName(class)] = class
			}
		}
	}
	return l.commands[name]
}

func concrete(class *program.Class) *program.Class {
	if !class.IsConcrete() {
		return nil
	}
	return class
}

func (l *Library) commandName(class *program.Class) string {
	name, _ := program.AsString(l.declared(class, "name"))
	if words := strings.Fields(l.signature(class) + " " + name + " " + l.attributeText(class, asCommandAttribute, "name")); len(words) > 0 {
		return words[0]
	}
	return ""
}

const (
	signatureAttribute = `illuminate\console\attributes\signature`
	asCommandAttribute = `symfony\component\console\attribute\ascommand`
)

func (l *Library) signature(command *program.Class) string {
	declared, _ := program.AsString(l.declared(command, "signature"))
	return cmp.Or(l.attributeText(command, signatureAttribute, "signature"), declared)
}

// attributeText returns the first parameter of a class's attribute, which has the given name, or "".
func (l *Library) attributeText(class *program.Class, key, parameter string) string {
	for _, attribute := range class.Attributes() {
		for i, arg := range attribute.Args {
			if attribute.Name.Key == key && (i == 0 && arg.Name == "" || arg.Name == parameter) {
				text, _ := program.AsString(l.Interpreter.Constant(class, arg.Value))
				return text
			}
		}
	}
	return ""
}

// declared returns the default of a class's property, or nil.
func (l *Library) declared(class *program.Class, name string) program.Value {
	if property := class.Property(name); property != nil {
		return l.Interpreter.Default(property)
	}
	return nil
}

func (l *Library) schedulerMethod(c *program.Call) (program.Value, bool) {
	switch c.Name.Key {
	case "job":
		l.schedule(c)
	case "command", "exec":
		if line := commandLine(c); line != "" {
			// The scheduler has picked the due tasks before it runs one, so it never runs what a task adds.
			task := &Scheduled{Site: c.Args[0].Site, Line: line, IsOff: l.inTask}
			task.IsConditional, task.IsSwitchedOff = c.Scope().Within(program.InBranch), c.IsOff()
			c.Emit(task)
			return scheduledTask{task}, true
		}
	case "call":
		outer := l.inTask
		l.inTask = true
		c.InvokeClosures()
		l.inTask = outer
	default:
		c.InvokeClosures()
	}
	return scheduler, true
}

// scheduledTask is a command of the scheduler, as its fluent methods see it.
type scheduledTask struct{ effect *Scheduled }

func (t scheduledTask) Digest() program.Digest { return program.DigestOf("task").Site(t.effect.Site) }

func (t scheduledTask) call(_ *Library, c *program.Call) (program.Value, bool) {
	answer := c.InvokeClosures()
	if _, isGiven := c.Arg(0).(*program.Scalar); isGiven {
		answer = c.Arg(0)
	}
	switch test, isKnown := answer.(*program.Scalar); c.Name.Key {
	case "withoutoverlapping":
		t.effect.AloneFor = aloneFor(c, t.effect.Line)
	case "when", "skip":
		if isKnown && program.IsFixed(test) && test.IsTrue() == (c.Name.Key == "skip") {
			t.effect.IsOff = true
		}
	}
	return t, true
}

var maxTimeFlag = lazy.Regexp(`--max-time[= ]'?([1-9]\d{0,8})`)

// aloneFor reads withoutOverlapping(). A lock that is given a lifetime expires under a worker that never stops.
func aloneFor(c *program.Call, line string) int {
	if len(c.Args) == 0 {
		return math.MaxInt32
	}
	minutes, known := program.AsNumber(c.Arg(0))
	flag := maxTimeFlag().FindStringSubmatch(line)
	if !known || flag == nil {
		return 0
	}
	maxTime, _ := strconv.Atoi(flag[1]) // The pattern admits only numbers.
	return int(min(minutes*60, math.MaxInt32)) - maxTime
}

// commandLine joins a command and its parameters. What is unknown becomes a shell variable, as in any script.
func commandLine(c *program.Call) string {
	line := program.PatternOf(c.Arg(0))
	if line == program.Hole {
		return ""
	}
	if parameters, ok := c.Arg(1).(*program.Array); ok {
		for _, entry := range parameters.Entries {
			line += " "
			if strings.HasPrefix(entry.Key, "-") {
				line += entry.Key + "="
			}
			line += program.PatternOf(entry.Value)
		}
	}
	return strings.ReplaceAll(line, program.Hole, "${UNKNOWN}")
}
