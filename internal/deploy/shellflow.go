package deploy

import (
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/queuelint/queuelint/internal/lazy"
)

// truth is the outcome of a condition.
type truth int8

const (
	never truth = iota - 1
	maybe
	always
)

func truthOf(holds bool) truth {
	if holds {
		return always
	}
	return never
}

func (s *shell) branch(condition truth, then, otherwise func()) {
	switch {
	case condition == maybe || s.frame.anyBranch:
		s.either(then, otherwise)
	case condition == always:
		then()
	default:
		otherwise()
	}
}

// either follows two branches of which one is taken. What they leave different is no longer known.
func (s *shell) either(first, second func()) {
	if !s.r.spend(s.frame, len(s.frame.env)/variablesPerStep) {
		return
	}
	before, args, start := s.frame, s.args, len(s.r.workers)
	s.frame.env = before.env.clone()
	first()
	afterFirst, firstArgs, firstEnded, middle := s.frame, s.args, s.ended, len(s.r.workers)
	s.frame, s.args, s.ended = before, args, false
	second()
	switch {
	case s.ended:
		s.frame, s.args, s.ended = afterFirst, firstArgs, firstEnded
	case !firstEnded:
		s.frame.env.reconcile(afterFirst.env)
		s.frame.partial = s.frame.partial || afterFirst.partial
	}
	hideProcesses(s.r.workers[start:middle], s.r.workers[middle:])
}

// hideProcesses keeps the workers of two branches from being added up.
func hideProcesses(first, second []sighting[Worker]) {
	if len(first) == 0 || len(second) == 0 || first[0].frame.development != second[0].frame.development {
		return
	}
	if first[0].value.Place == second[0].value.Place && !first[0].frame.background {
		return
	}
	for _, workers := range [][]sighting[Worker]{first, second} {
		for i := range workers {
			w := &workers[i].value
			w.Processes = unknown[int]("the script starts one of several workers", w.Place)
		}
	}
}

// reconcile makes a hole of each variable that other holds differently.
func (e environment) reconcile(other environment) {
	for _, side := range []environment{e, other} {
		for name, v := range side {
			mine, inMine := e[name]
			theirs, inTheirs := other[name]
			if inMine != inTheirs || mine.value.s != theirs.value.s {
				v.value = hole("it depends on a condition in the script", v.name.place())
				e[name] = v
			}
		}
	}
}

func (s *shell) binary(command *syntax.BinaryCmd) {
	if command.Op == syntax.Pipe || command.Op == syntax.PipeAll {
		s.pipe(command.X, command.Y)
		return
	}
	left := s.test(command.X)
	s.statement(command.X)
	right := func() { s.statement(command.Y) }
	_, afterCommand := command.X.Cmd.(*syntax.CallExpr)
	switch {
	case s.ended:
	case command.Op == syntax.OrStmt:
		s.branch(-left, right, func() {})
	case afterCommand && s.testWords(command.X) == nil:
		// An ordinary command is expected to succeed.
		right()
	default:
		s.branch(left, right, func() {})
	}
}

func (s *shell) ifClause(clause *syntax.IfClause) {
	if len(clause.Cond) == 0 {
		s.statements(clause.Then)
		return
	}
	condition := s.test(clause.Cond[len(clause.Cond)-1])
	s.statements(clause.Cond)
	inDevelopment := testsForDevelopment(s.node(clause.Cond[len(clause.Cond)-1]).s)
	s.branch(condition, s.onlyInDevelopment(inDevelopment == always, func() { s.statements(clause.Then) }),
		s.onlyInDevelopment(inDevelopment == never, func() {
			if clause.Else != nil {
				s.ifClause(clause.Else)
			}
		}))
}

var environmentTest = lazy.Regexp(`(?i)^(?:\[+|test) +"?\$\{?(?:app_)?env\b\S* +(==?|!=) +["']?(\w+)["']?[] ;]*$`)

// testsForDevelopment says whether a condition such as [ "$APP_ENV" = local ] holds outside production.
func testsForDevelopment(condition string) (result truth) {
	match := environmentTest().FindStringSubmatch(condition)
	switch {
	case match == nil:
		return maybe
	case IsDevelopmentEnvironment(match[2]):
		result = always
	case match[2] == stageProduction:
		result = never
	}
	if match[1] == "!=" {
		return -result
	}
	return result
}

// onlyInDevelopment marks what a branch starts as for development, if it applies.
func (s *shell) onlyInDevelopment(applies bool, branch func()) func() {
	return func() {
		outer := s.frame.development
		s.frame.development = outer || applies
		branch()
		s.frame.development = outer
	}
}

func (s *shell) caseClause(clause *syntax.CaseClause) {
	subject := s.tested(clause.Word)
	var from func(items []*syntax.CaseItem)
	from = func(items []*syntax.CaseItem) {
		if len(items) == 0 {
			return
		}
		matches := never
		for _, pattern := range items[0].Patterns {
			matches = max(matches, matchPattern(subject, s.tested(pattern)))
		}
		s.branch(matches, func() { s.statements(items[0].Stmts) }, func() { from(items[1:]) })
	}
	from(clause.Items)
}

func (s *shell) forClause(clause *syntax.ForClause) {
	const maxRounds = 256
	loop, overWords := clause.Loop.(*syntax.WordIter)
	var items []text
	if overWords {
		items = s.fields(loop.Items)
	}
	if list := joinWords(items); overWords && loop.InPos.IsValid() && len(items) <= maxRounds && !containsAny(list.s, holeMark, "..", "*") {
		for _, item := range items {
			s.frame.env[loop.Name.Value] = variable{name: s.node(loop.Name), value: item, local: true}
			s.statements(clause.Do)
		}
		return
	}
	const reason = "a loop in the script decides it"
	at := startOf(s.node(clause), s.source.place())
	if overWords {
		s.frame.env[loop.Name.Value] = variable{name: s.node(loop.Name), value: hole(reason, at), local: true}
	}
	processes := s.frame.processes
	s.frame.processes = unknown[int](reason, at)
	s.repeated(func() { s.either(func() { s.statements(clause.Do) }, func() {}) })
	s.frame.processes = processes
}

// repeated reads a loop that may go on for any time.
func (s *shell) repeated(read func()) {
	wasSingleRun := s.frame.isSingleRun
	s.frame.isSingleRun = false
	read()
	s.frame.isSingleRun = wasSingleRun
}

// test works out whether a statement succeeds, for comparisons of strings.
func (s *shell) test(statement *syntax.Stmt) (result truth) {
	if s.frame.anyBranch || !s.r.enter(s.frame) {
		return maybe
	}
	defer s.r.leave()
	switch command := statement.Cmd.(type) {
	case *syntax.BinaryCmd:
		switch command.Op {
		case syntax.AndStmt:
			result = min(s.test(command.X), s.test(command.Y))
		case syntax.OrStmt:
			result = max(s.test(command.X), s.test(command.Y))
		}
	case *syntax.TestClause:
		result = s.testExpression(command.X)
	case *syntax.CallExpr:
		var words []text
		for _, word := range s.testWords(statement) {
			words = append(words, s.tested(word))
		}
		result = compare(words...)
	}
	if statement.Negated {
		return -result
	}
	return result
}

// testWords returns the operands of a `[` or `test` command, or nil.
func (s *shell) testWords(statement *syntax.Stmt) []*syntax.Word {
	if call, ok := statement.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 1 {
		switch call.Args[0].Lit() {
		case "[":
			return call.Args[1 : len(call.Args)-1]
		case "test":
			return call.Args[1:]
		}
	}
	return nil
}

func (s *shell) testExpression(expression syntax.TestExpr) truth {
	switch e := expression.(type) {
	case *syntax.ParenTest:
		return s.testExpression(e.X)
	case *syntax.UnaryTest:
		if e.Op == syntax.TsNot {
			return -s.testExpression(e.X)
		}
		if operand, ok := e.X.(*syntax.Word); ok {
			return compare(plain(e.Op.String()), s.tested(operand))
		}
	case *syntax.BinaryTest:
		left, leftIsWord := e.X.(*syntax.Word)
		right, rightIsWord := e.Y.(*syntax.Word)
		switch {
		case e.Op == syntax.AndTest:
			return min(s.testExpression(e.X), s.testExpression(e.Y))
		case e.Op == syntax.OrTest:
			return max(s.testExpression(e.X), s.testExpression(e.Y))
		case leftIsWord && rightIsWord:
			return compare(s.tested(left), plain(e.Op.String()), s.tested(right))
		}
	}
	return maybe
}

func compare(words ...text) truth {
	switch {
	case joinWords(words).hidden():
	case len(words) == 1:
		return truthOf(words[0].s != "")
	case len(words) == 2 && (words[0].s == "-z" || words[0].s == "-n"):
		return truthOf((words[1].s == "") == (words[0].s == "-z"))
	case len(words) == 3:
		switch words[1].s {
		case "=", "==", "-eq":
			return matchPattern(words[0], words[2])
		case "!=", "-ne":
			return -matchPattern(words[0], words[2])
		case "-gt":
			left, leftOK := asCount(words[0].s)
			if right, rightOK := asCount(words[2].s); leftOK && rightOK {
				return truthOf(left > right)
			}
		}
	}
	return maybe
}

func matchPattern(subject, pattern text) truth {
	if pattern.s == "*" {
		return always
	}
	// A shell's * also matches a slash.
	matches, err := path.Match(strings.ReplaceAll(pattern.s, "/", " "), strings.ReplaceAll(subject.s, "/", " "))
	if err != nil || subject.hidden() || pattern.hidden() {
		return maybe
	}
	return truthOf(matches)
}
