package program

import "github.com/queuelint/queuelint/phpscan/syntax"

// block walks statements and reports whether their end can be reached.
func (f *frame) block(stmts []syntax.Stmt) bool {
	for _, stmt := range stmts {
		if !f.descend() {
			f.giveUp(stmt)
			return true
		}
		goesOn := f.stmt(stmt)
		f.ascend()
		if !goesOn {
			return false
		}
	}
	return true
}

func (f *frame) stmt(stmt syntax.Stmt) bool {
	switch stmt := stmt.(type) {
	case *syntax.ExprStmt:
		f.discarded = stmt.X
		f.evalSkimmed(stmt.X)
		switch stmt.X.(type) {
		case *syntax.Throw, *syntax.Exit:
			return false
		}
	case *syntax.Echo:
		f.evalAll(stmt.Operands)
	case *syntax.If:
		return f.ifStmt(stmt)
	case *syntax.Loop:
		f.loop(stmt)
	case *syntax.Foreach:
		f.foreach(stmt)
	case *syntax.Switch:
		return f.switchStmt(stmt)
	case *syntax.Try:
		return f.try(stmt)
	case *syntax.Return:
		f.returnStmt(stmt)
		return false
	case *syntax.Jump:
		f.exits++
		if f.jumped != nil {
			if stmt.IsContinue && f.jumped.reached {
				f.noteOpenExit(stmt, f.jumped.transaction.Depth)
			}
			f.jumped.add(f.fork())
		}
		return false
	case *syntax.StaticVar:
		f.staticLocals = append(f.staticLocals, stmt.Name)
	case *syntax.Unset:
		for _, target := range stmt.Targets {
			f.shrink(target)
		}
	case *syntax.VarDoc:
		f.document(stmt)
	}
	return true
}

func (f *frame) document(doc *syntax.VarDoc) {
	v := f.get(doc.Name)
	if object, ok := v.(*Object); ok && object.Class.File == nil && doc.Name != "this" {
		// A library's base class says less than the comment.
		if typed := f.typeScope().typed(syntax.Type{}, doc.Type); typed != nil {
			v = typed
		}
	}
	f.set(doc.Name, f.conform(v, syntax.Type{}, doc.Type))
	if len(doc.Type.Names) == 1 && doc.Name != "this" {
		// It may pick one of several classes, as a test would.
		if class := f.typeScope().classNamed(doc.Type.Names[0]); class != nil && class.IsConcrete() {
			f.pass(classTest{doc.Name, class})
		}
	}
}

func (f *frame) returnStmt(stmt *syntax.Return) {
	var (
		v    Value = nullValue
		home syntax.Expr
	)
	if stmt.X != nil && f.manner == skimmedEntry {
		f.evalSkimmed(stmt.X)
	} else if stmt.X != nil {
		v, home = f.evalHeld(stmt.X)
		v = f.returnedValue(stmt.X, v)
	}
	f.returnsOther, f.returnsThisSometimes = f.returnsOther || !syntax.IsThis(home), f.returnsThisSometimes || syntax.IsThis(home)
	f.addResult(v)
	f.exits++
	f.noteOpenExit(stmt, 0)
	f.returned.add(f.fork())
}

func (f *frame) noteOpenExit(stmt syntax.Stmt, depthOutside int) {
	if open := f.transaction; open.Depth > max(depthOutside, 0) && open.Began != nil {
		f.record(Step{Effect: &OpenExit{Site: f.at(stmt), Began: *open.Began}})
	}
}

// decide returns a condition's value, if the interpreter may leave the other branch out.
func (f *frame) decide(cond Value) (truth, decided bool) {
	scalar, ok := cond.(*Scalar)
	if ok && scalar.Kind != Symbol && (scalar.Certainty == Fixed || f.in.mode == OnePath) {
		return scalar.IsTrue(), true
	}
	if array, ok := cond.(*Array); ok && (f.in.mode == OnePath || array == leftOutArray) && !array.IsOpen {
		return len(array.Entries) > 0, true
	}
	return false, false
}

// branches walks alternatives that depend on a condition, and reports whether any reaches its end.
func (f *frame) branches(node syntax.Node, cond Value, count int, walk func(arm int) bool) bool {
	scope, guard, exits, throws := f.scope, f.guard, f.exits, f.throws
	statement, isIf := node.(*syntax.If)
	f.guard = &Guard{Cond: cond, If: statement, around: scope, Parent: guard}
	entry := f.state
	var after meet
	for arm := range count {
		if f.state = entry; arm < count-1 {
			f.state = f.fork()
		}
		branch, steps := f.in.newScope(Scope{Kind: InBranch, Node: node, Arm: arm, Parent: scope}), len(f.summary.Steps)
		f.scope = branch
		if walk(arm) {
			after.add(f.state)
		} else {
			// A switch's arms end in break.
			branch.Leaves = isIf
		}
		if len(f.summary.Steps) == steps {
			f.in.spareScopes = append(f.in.spareScopes, branch)
		}
	}
	f.scope = scope
	if f.exits == exits {
		f.guard = guard
	}
	if f.throws != throws && cond != nil && len(f.summary.checks) < maxFacts {
		f.summary.checks = append(f.summary.checks, cond)
	}
	if after.reached {
		f.state = after.state
	}
	return after.reached
}

func (f *frame) ifStmt(stmt *syntax.If) bool {
	if f.isGivenAndTrue(stmt.Cond) {
		return f.block(stmt.Then)
	}
	cond := f.evalCondition(stmt.Cond)
	if truth, decided := f.decide(cond); decided {
		if truth {
			return f.block(stmt.Then)
		}
		return f.block(stmt.Else)
	}
	truth, leans := leaning(cond)
	isGone := false
	return f.branches(stmt, cond, 2, func(arm int) bool {
		f.isOff = f.isOff || leans && truth == (arm == 1)
		if f.narrow(stmt.Cond, arm == 0); arm == 0 {
			reached := f.block(stmt.Then)
			isGone = !reached || !f.mayPass(stmt.Cond)
			return reached
		}
		// Otherwise the paths meet again with the object, and to drop it here would only blur it there.
		if test, ok := f.classTestOf(stmt.Cond); ok && isGone {
			f.set(test.variable, test.failing(f.get(test.variable)))
		}
		return f.block(stmt.Else)
	})
}

func (f *frame) switchStmt(stmt *syntax.Switch) bool {
	subject := f.eval(stmt.Subject)
	arms, exhaustive := f.casesTaken(stmt, subject)
	startsArm := make([]bool, len(stmt.Cases))
	for _, i := range arms {
		startsArm[i] = true
	}
	outer := f.jumped
	broke := &meet{}
	f.jumped = broke
	count := len(arms)
	if !exhaustive {
		count++
	}
	reached := f.branches(stmt, subject, count, func(arm int) bool {
		if arm == len(arms) {
			return true
		}
		if subject == trueValue {
			f.narrowToCase(stmt.Cases, arms[arm])
		}
		for i, next := range stmt.Cases[arms[arm]:] {
			// A later case is an arm of its own, unless it can only be fallen into.
			if i > 0 && len(next.Body) > 0 && startsArm[arms[arm]+i] {
				return true
			}
			if !f.block(next.Body) {
				return false
			}
		}
		return true
	})
	f.jumped = outer
	if reached {
		broke.add(f.state)
	}
	if broke.reached {
		f.state = broke.state
	}
	return broke.reached
}

// casesTaken lists the cases at which a switch may start, and whether it must take one.
func (f *frame) casesTaken(stmt *syntax.Switch, subject Value) (arms []int, exhaustive bool) {
	fallback := -1
	for i, c := range stmt.Cases {
		if c.Cond == nil {
			fallback = i
			continue
		}
		truth, decided := f.decide(compare(syntax.OpEqual, subject, f.eval(c.Cond)))
		if decided && truth {
			return append(arms, i), true
		}
		if !decided && (len(c.Body) > 0 || i == len(stmt.Cases)-1) {
			arms = append(arms, i)
		} else if !decided && stmt.Cases[i+1].Cond == nil {
			fallback = i + 1
		}
	}
	if fallback >= 0 {
		arms = append(arms, fallback)
	}
	return arms, fallback >= 0
}

func (f *frame) try(stmt *syntax.Try) bool {
	scope := f.scope
	var thrown, after meet
	thrown.add(f.fork())
	first := len(f.summary.Steps)
	f.scope = &Scope{Kind: InTry, Node: stmt, Parent: scope}
	if f.block(stmt.Body) {
		after.add(f.fork())
	}
	thrown.add(f.state)
	tried := f.summary.Steps[first:]
	guard := f.guard
	for _, clause := range stmt.Catches {
		f.state = thrown.state
		f.state = f.fork()
		f.scope = &Scope{Kind: InCatch, Node: clause, Parent: scope}
		f.set(clause.Var, nil)
		start, throws, offThrows, isOff := len(f.summary.Steps), f.throws, f.offThrows, f.isOff
		reached := f.block(clause.Body)
		f.scope, f.guard = scope, guard
		if !isOff {
			throws += f.offThrows - offThrows
		}
		f.record(Step{Effect: &Rescue{
			Site: f.at(clause.Head), Try: stmt, Clause: clause,
			Rethrows: f.throws != throws, Tried: tried, Handled: f.summary.Steps[start:],
		}})
		if reached {
			after.add(f.state)
		}
	}
	f.state = thrown.state
	if after.reached {
		f.state = after.state
	}
	f.scope = &Scope{Kind: InFinally, Node: stmt, Parent: scope}
	reached := f.block(stmt.Finally)
	f.scope = scope
	return reached && after.reached
}
