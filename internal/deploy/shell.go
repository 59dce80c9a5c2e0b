package deploy

import (
	"errors"
	"io"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/queuelint/queuelint/internal/lazy"
)

// shell follows a script without running it: it keeps the variables that it can work out, takes the
// branches that it cannot rule out, and hands each command to the reader.
type shell struct {
	r      *reader
	frame  frame
	source text
	// args are the positional parameters, from $1.
	args      []text
	functions map[string]*syntax.Stmt
	called    map[string]bool
	// ended is set once exec, exit or return has certainly been reached.
	ended bool
	// testing is set within a condition, where a variable that nothing sets is empty.
	testing bool
	// exportsAll is set under `set -a`.
	exportsAll bool
	// input is the text on standard input. output gathers what is printed, and is nil unless that goes to a file.
	input  text
	output *builder
	drafts []draft
	// onlyWrites is set in a build step, which starts nothing that lasts.
	onlyWrites bool
}

var (
	errTooDeep     = errors.New("it is nested too deeply")
	carriageReturn = lazy.Regexp(`\r`)
	shellShebang   = lazy.Regexp(`^#!.*\b(sh|bash|ash|dash|ksh|zsh|execlineb|with-contenv)\b`)
)

// shallowReader stops the recursive shell parser before a deeply nested script can exhaust the stack.
type shallowReader struct{ io.Reader }

func (r shallowReader) Read(buffer []byte) (int, error) {
	const maxFrames = 100_000
	if runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
		return 0, errTooDeep
	}
	return r.Reader.Read(buffer)
}

func firstLine(s string) string {
	line, _, _ := strings.Cut(s[:min(len(s), 200)], "\n")
	return line
}

func parseShell(source string) (*syntax.File, error) {
	dialect := syntax.LangBash
	if strings.Contains(firstLine(source), "zsh") {
		dialect = syntax.LangZsh
	}
	return syntax.NewParser(syntax.KeepComments(true), syntax.Variant(dialect)).Parse(shallowReader{strings.NewReader(source)}, "")
}

// cronEntry matches a line that starts with a schedule or a placeholder for one, as no line of cron's log does.
var cronEntry = lazy.Regexp(`^\s*(?:@[a-z]+\s|(?:[\d*/,~-]+\s+){3}|(?:[\d*/,~-]+\s+)*(?:\{\{|<%|\$[{\w]))`)

func (f *file) isScript() bool {
	return f.format == formatScript || f.format == formatCrontab || shellShebang().MatchString(firstLine(f.body.s))
}

func (r *reader) runScriptFile(f frame, script *file, args []text) {
	if r.reading[script] {
		return
	}
	r.reading[script] = true
	defer delete(r.reading, script)
	f = f.through(script.path)
	f.inScript = true
	switch {
	case script.format == formatCrontab && !shellShebang().MatchString(firstLine(script.body.s)):
		r.runCrontab(f, script.body)
	case strings.Contains(firstLine(script.body.s), "execline"):
		for line := range script.body.lines {
			if words, _ := splitWords(line); len(words) > 0 && !strings.HasPrefix(words[0].s, "#") {
				r.run(f, words)
			}
		}
	case path.Ext(script.path) == ".j2":
		r.runScript(f, withoutTemplating(script.body), args)
	default:
		r.runScript(f, script.body, args)
	}
}

func (r *reader) runCrontab(f frame, table text) {
	for line := range table.lines {
		if cronEntry().MatchString(line.s) {
			r.runScript(f, line, nil)
		}
	}
}

func (r *reader) runScript(f frame, source text, args []text) {
	if own := r.loaded[f.file()]; own == nil || own.body.s != source.s {
		// In a script's own file, what is not a command may still be a Supervisor file for one.
		r.claim(source)
	}
	f.env = f.env.exported()
	s, start := r.newShell(f, args), len(r.workers)
	s.follow(source)
	r.readDrafts(s.drafts, start)
}

func (r *reader) newShell(f frame, args []text) *shell {
	return &shell{r: r, frame: f, args: args, functions: map[string]*syntax.Stmt{}, called: map[string]bool{}}
}

func (s *shell) readEmbedded(source text) {
	if !s.onlyWrites {
		s.r.readEmbedded(s.frame, source)
	}
}

// follow goes through source in the shell's present state.
func (s *shell) follow(source text) {
	if !s.r.spend(s.frame, len(source.s)/bytesPerStep) {
		return
	}
	if strings.Contains(source.s, "\r") {
		source = source.replace(carriageReturn(), func([]text) text { return text{} })
	}
	script := s.r.scripts[source.s]
	if script == nil {
		var err error
		if script, err = parseShell(source.s); err != nil {
			s.refuse(source, err)
			return
		}
		s.r.scripts[source.s] = script
	}
	outerSource, outerFunctions := s.source, s.functions
	s.source, s.functions = source, map[string]*syntax.Stmt{}
	s.statements(script.Stmts)
	if s.frame.anyBranch {
		// A script may pick a function by an argument, as in "_$1".
		for _, name := range slices.Sorted(maps.Keys(s.functions)) {
			if !s.called[name] {
				s.ended = false
				s.callFunction(name, s.args)
			}
		}
	}
	s.source, s.functions = outerSource, outerFunctions
}

func (s *shell) refuse(source text, err error) {
	mention := findMention(source)
	if mention.s == "" {
		return
	}
	problem, at := "its shell syntax is not valid", mention.place()
	if parseErr, ok := errors.AsType[syntax.ParseError](err); ok && int(parseErr.Pos.Offset()) < len(source.s) {
		at = startOf(source.from(int(parseErr.Pos.Offset())), at)
	} else if errors.Is(err, errTooDeep) {
		problem = err.Error()
	}
	s.r.refuse(s.frame, mention, at, problem)
}

func (s *shell) statements(statements []*syntax.Stmt) {
	for _, statement := range statements {
		if s.ended {
			return
		}
		s.statement(statement)
	}
}

func (s *shell) statement(statement *syntax.Stmt) {
	if !s.r.enter(s.frame) {
		return
	}
	defer s.r.leave()
	if statement.Background {
		defer func(outer bool) { s.frame.background, s.ended = outer, false }(s.frame.background)
		s.frame.background = true
	}
	if len(statement.Redirs) > 0 {
		defer s.redirect(statement)()
	}
	switch command := statement.Cmd.(type) {
	case *syntax.CallExpr:
		s.call(command)
	case *syntax.DeclClause:
		for _, assignment := range command.Args {
			export := command.Variant.Value == "export"
			if s.assign(s.frame.env, assignment, export); export && assignment.Name == nil && assignment.Value != nil {
				s.exportInput(&s.frame, s.inputOf(assignment.Value))
			}
		}
	case *syntax.FuncDecl:
		if command.Name != nil {
			s.functions[command.Name.Value] = command.Body
		}
	case *syntax.Block:
		s.statements(command.Stmts)
	case *syntax.Subshell:
		s.subshell(command.Stmts)
	case *syntax.TimeClause:
		if command.Stmt != nil {
			s.statement(command.Stmt)
		}
	case *syntax.BinaryCmd:
		s.binary(command)
	case *syntax.IfClause:
		s.ifClause(command)
	case *syntax.CaseClause:
		s.caseClause(command)
	case *syntax.ForClause:
		s.forClause(command)
	case *syntax.WhileClause:
		s.repeated(func() {
			s.statements(command.Cond)
			s.either(func() { s.statements(command.Do) }, func() {})
		})
		s.exportLines(statement)
	}
}

func (s *shell) assign(env environment, assignment *syntax.Assign, export bool) {
	if assignment.Name == nil {
		return
	}
	name := s.node(assignment.Name)
	previous, existed := env[name.s]
	value := previous.value
	switch {
	case assignment.Naked && !existed:
		return
	case assignment.Naked:
	case assignment.Array != nil:
		value = joinWords(s.arrayElements(assignment.Array))
	case assignment.Value != nil:
		value = s.word(assignment.Value)
	default:
		value = text{}
	}
	if assignment.Append {
		if assignment.Array != nil {
			value = concat(plain(" "), value)
		}
		value = concat(previous.value, value)
	}
	s.r.spend(s.frame, value.cost())
	s.readEmbedded(value)
	env[name.s] = variable{name: name, value: value, local: !export && !s.exportsAll && (!existed || previous.local)}
}

func (s *shell) subshell(statements []*syntax.Stmt) {
	dir, exportsAll := s.frame.dir, s.exportsAll
	s.statements(statements)
	s.frame.dir, s.exportsAll, s.ended = dir, exportsAll, false
}

// substitutions follows pid=$(worker & echo $!). A command that the script waits for is only a probe.
func (s *shell) substitutions(assignment *syntax.Assign) {
	syntax.Walk(assignment, func(node syntax.Node) bool {
		command, is := node.(*syntax.CmdSubst)
		if is && slices.ContainsFunc(command.Stmts, func(statement *syntax.Stmt) bool { return statement.Background }) {
			s.subshell(command.Stmts)
		}
		return !is
	})
}

func (s *shell) call(call *syntax.CallExpr) {
	for _, assignment := range call.Assigns {
		s.substitutions(assignment)
	}
	f := s.frame
	if len(call.Args) > 0 && len(call.Assigns) > 0 {
		f.env = f.env.clone()
	}
	for _, assignment := range call.Assigns {
		s.assign(f.env, assignment, len(call.Args) > 0)
	}
	words := s.fields(call.Args)
	if len(words) == 0 {
		return
	}
	switch name, args := words[0].s, words[1:]; {
	case s.functions[name] != nil:
		s.callFunction(name, args)
	case name == "cd" && len(args) > 0:
		s.frame = s.frame.in(args[0])
	case name == "shift":
		s.shift(args)
	case name == "set" && len(args) > 0 && (args[0].s == "--" || !strings.ContainsAny(args[0].s, "-+")):
		s.args = slices.DeleteFunc(args, func(arg text) bool { return arg.s == "--" })
	case name == "set":
		s.setOptions(args)
	case name == "eval":
		s.evaluateInput(call.Args[1:])
		s.follow(joinWords(args))
	case (name == "." || name == "source") && len(args) > 0:
		s.evaluateInput(call.Args[1:])
		s.sourceFile(args[0].s)
	case s.print(words), s.onlyWrites:
	default:
		s.run(s.withEnvInput(f, call.Args), words)
		s.ended = name == "exit" || name == "return" || name == "exec" && len(args) > 0 && !joinWords(args).hidden()
	}
}

func (s *shell) run(f frame, words []text) {
	switch {
	case findMention(s.input).s != "" && runsInput(words):
		s.r.runScript(f.behind(words, len(words)), s.input, nil)
	case findMention(s.input).s != "" && appliesInput(words):
		s.write(plain(appliedPath), s.input, false)
	case f.isManagersOwn():
		s.r.runDirectly(f, words)
	default:
		s.r.run(f, words)
	}
}

func (s *shell) shift(args []text) {
	count := 1
	if len(args) > 0 {
		count, _ = asCount(args[0].s)
	}
	// A hole stands for any number of arguments.
	if len(s.args) != 1 || !s.args[0].hidden() {
		s.args = s.args[min(max(count, 0), len(s.args)):]
	}
}

func (s *shell) callFunction(name string, args []text) {
	body, outer := s.functions[name], s.args
	s.called[name], s.args = true, args
	// Out of reach while it runs, which ends recursion.
	delete(s.functions, name)
	s.statement(body)
	s.functions[name], s.args, s.ended = body, outer, false
}
