package program_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/queuelint/queuelint/phpscan/program"
)

func TestCyclesEnd(t *testing.T) {
	checkResults(t, program.AllPaths, []example{
		{`class A { const X = self::X; } return A::X;`, "?"},
		{`class A { const X = B::Y + 1; } class B { const Y = A::X + 1; } return A::X;`, "?"},
		{`const X = Y; const Y = X; return X;`, "?"},
		{`class A extends B { const X = 1; } class B extends A {} return B::X;`, "1"},
		{`class A { function __construct() { $this->next = new A; } } return new A;`, "A"},
		{`class A { public A $next; function __construct(A $a) { $this->next = $a->next; } } return (new A($x))->next;`, "A"},
		{`function f($a = new A) { return $a; } class A { function __construct($b = new A) {} } return f();`, "A"},
		{`class A { function f(): A { return $this->f(); } } return (new A)->f();`, "A"},
		{`function f($n) { return $n ? f($n - 1) : 'end'; } return f($x);`, "'end'|?"},
	})
	checkResults(t, program.OnePath, []example{{`return require __DIR__ . '/main.php';`, "?"}})
}

func TestRecursionKeepsItsEffects(t *testing.T) {
	for _, source := range []string{
		`function f() { f(); note(1); } f();`,
		`function f() { g(); } function g() { f(); note(1); } f();`,
		`function f($n) { f($n + 1); note(1); } f(0);`,
		`function f($s) { f($s . $s); note(1); } f('a');`,
		`function f($a) { f([$a, $a]); note(1); } f([]);`,
		`function f($g) { f(fn () => $g()); note(1); } f(fn () => 0);`,
		`class A { function __call($n, $a) { $this->other(); note(1); } } (new A)->m();`,
		`$f = function () use (&$f) { $f(); note(1); }; $f();`,
	} {
		if _, texts := notes(runMain(load(t, source), program.AllPaths)); !slices.Contains(texts, "1") || len(texts) > 20 {
			t.Errorf("%s\ngot the notes %q, want 1 a few times at most", source, texts)
		}
	}
}

func TestDenseCallGraph(t *testing.T) {
	const size = 60
	var source strings.Builder
	source.WriteString("class A {")
	for i := range size {
		fmt.Fprintf(&source, "function m%d($path) { note(%d); $this->last = $path;", i, i)
		for j := range size {
			fmt.Fprintf(&source, "$this->m%d($path . %d);", j, j)
		}
		source.WriteString("}")
	}
	source.WriteString("} (new A)->m0('');")
	p := load(t, source.String())
	in := program.NewInterpreter(p, library{}, program.AllPaths)
	_, texts := notes(in.Run(p.File("main.php").Main(), nil))
	slices.Sort(texts)
	if reached := len(slices.Compact(texts)); reached != size {
		t.Errorf("reached %d methods, want %d", reached, size)
	}
	if walks := len(in.Summaries()); walks > 20*size {
		t.Errorf("%d methods took %d walks", size, walks)
	}
}

func TestFlagsDoNotMultiplyTheWalks(t *testing.T) {
	const length = 30
	flags := strings.Fields("$a $b $c $d $e $f $g $h $i $j $k $l")
	var source strings.Builder
	for i := range length {
		fmt.Fprintf(&source, "function f%d(%s) { note(%[1]d);", i, strings.Join(flags, ", "))
		for _, flag := range flags {
			fmt.Fprintf(&source, "f%d(%s);", i+1, strings.Replace(strings.Join(flags, ", "), flag, "!"+flag, 1))
		}
		source.WriteString("}")
	}
	fmt.Fprintf(&source, "f0(%s);", strings.Repeat("true, ", len(flags)))
	p := load(t, source.String())
	in := program.NewInterpreter(p, library{}, program.AllPaths)
	in.Run(p.File("main.php").Main(), nil)
	if walks := len(in.Summaries()); walks < length || walks > 100*length {
		t.Errorf("%d functions took %d walks", length, walks)
	}
}

func TestLongChainOfCalls(t *testing.T) {
	const length = 500
	var source strings.Builder
	for i := range length {
		fmt.Fprintf(&source, "function f%d() { f%d(); }", i, i+1)
	}
	fmt.Fprintf(&source, "function f%d() { note(1); } f0();", length)
	if visits, _ := notes(runMain(load(t, source.String()), program.AllPaths)); len(visits) != 1 || visits[0].Depth() != length+1 {
		t.Errorf("got %d visits, want one at the end of the chain", len(visits))
	}
}

// Each of these would take 2^64 steps or bytes if values were copied or compared in full.
func TestValuesThatDouble(t *testing.T) {
	for _, step := range []string{
		`$v = $v . $v;`, `$v = [$v, $v];`, `$v = [...[$v], ...(array) $v, ...(array) $v];`, `$v = $x ? [$v, $v] : [$v, $v, 1];`,
		`$o = new A; $o->l = $v; $o->r = $v; $v = $o;`, `$v = fn () => [$v, $v];`,
		`$o = new A; $o->l = $v; $o->r = $v; $p = new A; $p->l = $w; $p->r = $w; $v = $o; $w = $p; $u = $x ? $v : $w;`,
		`$v = [$v, $v]; $w = [$w, $w, 1]; $u = $x ? $v : $w;`, `$v = [$v, $v]; $o = new A; $o->v = $v; f($o);`,
	} {
		source := `class A {} function f($v) {} $v = 1; $w = 2;` + strings.Repeat(step, 64) + `f($v); note(1);`
		if _, texts := notes(runMain(load(t, source), program.AllPaths)); !slices.Equal(texts, []string{"1"}) {
			t.Errorf("%s\ngot the notes %q, want 1", step, texts)
		}
	}
}

func numbered(count int, template string) string {
	var source strings.Builder
	for i := range count {
		source.WriteString(strings.ReplaceAll(template, "#", strconv.Itoa(i)))
	}
	return source.String()
}

func TestManyVariablesKeepTheirValues(t *testing.T) {
	source := numbered(50_000, `$v# = #;`) + `note($v0); note($v32); note($v49999);`
	if _, texts := notes(runMain(load(t, source), program.AllPaths)); !slices.Equal(texts, []string{"0", "32", "49999"}) {
		t.Errorf("got the notes %q", texts)
	}
}

func TestOnlyNearTestsShowAnArgumentToBeGiven(t *testing.T) {
	for between, want := range map[string][]string{
		numbered(10, `if ($x#) return;`):   nil,
		numbered(1000, `if ($x#) return;`): {"1"},
	} {
		source := `function f($v = null) { if ($v === null) note(1); } if (!$v) return;` + between + `f($v);`
		if _, texts := notes(runMain(load(t, source), program.AllPaths)); !slices.Equal(texts, want) {
			t.Errorf("after %d bytes of tests, got the notes %q, want %q", len(between), texts, want)
		}
	}
}

// Each branch copies all variables.
func TestManyVariablesInManyBranchesAreRefused(t *testing.T) {
	p := load(t, numbered(50_000, `if ($x) { $v# = 1; }`))
	runMain(p, program.AllPaths)
	if problem := p.File("main.php").Problem(); problem == nil || !strings.Contains(problem.Message, "too intricate") {
		t.Errorf("got the problem %+v", problem)
	}
}

func TestCostlyStepsAreRefusedInBulk(t *testing.T) {
	for _, example := range []struct {
		before, repeated, after string
		usual, tooMany          int
	}{
		{"", `if ($x) return; note(#);`, "", 1000, 10_000},
		{`class A {} $a = new A;`, `$a->p# = 1;`, "", 1000, 10_000},
		{`$a = "`, `$b text `, `";`, 10_000, 300_000},
	} {
		for _, count := range []int{example.usual, example.tooMany} {
			p := load(t, example.before+numbered(count, example.repeated)+example.after)
			runMain(p, program.AllPaths)
			if problem := p.File("main.php").Problem(); (problem != nil) != (count == example.tooMany) {
				t.Errorf("%d times %s: got the problem %+v", count, example.repeated, problem)
			}
		}
	}
}

func TestHugeLiteralIsUnknown(t *testing.T) {
	for size, want := range map[int]int{1 << 20: 1 << 20, 1<<20 + 1: 0} {
		result := runMain(load(t, "return '"+strings.Repeat("a", size)+"';"), program.AllPaths).Result
		if text, _ := program.AsString(result); len(text) != want {
			t.Errorf("of %d bytes, %d are known; want %d", size, len(text), want)
		}
	}
}

func TestManyProperties(t *testing.T) {
	const count = 50_000
	p := load(t, `class A extends B {`+numbered(count, `public $p#;`)+`} class B { public $p0; public $own; }`)
	if got := len(p.Named("A").Properties()); got != count+1 {
		t.Errorf("got %d properties, want %d", got, count+1)
	}
}

// FuzzInterpreter checks that any program is walked to its end, with the same outcome each time.
func FuzzInterpreter(f *testing.F) {
	for _, source := range []string{
		`class A extends B { use T; const X = self::X; public ?A $p = null; static $s = []; function m(...$a): static { static::$s[] = $a; return $this->p?->m(...$a); } } (new A)->m(1);`,
		`trait T { function t() { return parent::t() ?? self::class . static::X; } } enum E: int { case A = 1; } note(E::A->value); E::from(1);`,
		`function f(&$r, $d = [1]) { static $n; foreach ($d as $k => [$a, $b]) { $r[$k][] = yield $a; } unset($r[0]); } f($x); note($x);`,
		`switch ($x) { case 1: default: break; case 2: } note(match (true) { $x > 1 => 'a', default => throw new E }); do { continue; } while (0);`,
		`try { begin(); $f = fn () => $this; $f()(); } catch (A|B $e) { throw $e; } finally { commit(); } note("a{$x}b" . column('c'));`,
		`note(sprintf('%s%%%d', 1)); array_map(null, []); array_push($a->b, 1); array_pop($a); Implode(',', explode(',', 'a,b')); max(); compact('x'); ucfirst('');`,
		`call_user_func([new class { function __call($n, $a) {} }, 'm']); array_filter([0, 1], 'f'); trim('a', 'a'); array_shift(...[[1]]); $x = require __DIR__ . '/main.php';`,
	} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, mode := range []program.Mode{program.AllPaths, program.OnePath} {
			if first, second := walkAll(source, mode), walkAll(source, mode); !slices.Equal(first, second) {
				t.Errorf("two walks differ: %q and %q", first, second)
			}
		}
	})
}

func walkAll(source string, mode program.Mode) []string {
	p := loadAll(map[string]string{"main.php": source})
	in := program.NewInterpreter(p, library{}, mode)
	var outcomes []string
	for _, fn := range p.File("main.php").Functions() {
		summary := in.Run(fn, nil)
		_, texts := notes(summary)
		outcomes = append(append(outcomes, texts...), fmt.Sprint(program.DigestOf("").Value(summary.Result)))
	}
	return outcomes
}

func TestKeepNearCountsCallsFromTheLastFunctionOfInterest(t *testing.T) {
	p := load(t, `
		function a() { note(1); b(); } function b() { note(2); far(); queue(); } function far() { note(0); }
		function queue() { note(3); (fn () => c())(); } function c() { note(4); d(); } function d() { note(5); far(); }
		a();`)
	in := program.NewInterpreter(p, library{}, program.AllPaths)
	in.KeepNear(func(fn *program.Function) bool { return fn.Decl.Name.Key == "queue" }, 2)
	if _, texts := notes(in.Run(p.File("main.php").Main(), nil)); !slices.Equal(texts, []string{"1", "2", "3", "4", "5"}) {
		t.Errorf("got the notes %q, want 1 to 5", texts)
	}
}
