package program_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/queuelint/queuelint/phpscan/program"
)

func TestArithmetic(t *testing.T) {
	checkExpressions(t, []example{
		{`60 * 60 + 5`, "3605"}, {`7 / 2`, "3.5"}, {`-7 % 3`, "-1"}, {`2 ** 10`, "1024"}, {`'5' + '1.5'`, "6.5"},
		{`1_000 - 0x10`, "984"}, {`true + null`, "1"}, {`1 / 0`, "?"}, {`1 % 0`, "?"}, {`$x + 1`, "?"},
		{`max(1, 9, 3)`, "9"}, {`min(4, 2)`, "2"}, {`max($x, 2)`, "2|?"}, {`intdiv(7, 2)`, "3"}, {`ceil(1.2)`, "2"},
		{`round(2.5)`, "3"}, {`($x ? 1 : 2) * 10`, "10|20"}, {`10 * ($x ? 1 : 2)`, "10|20"}, {`-0`, "0"},
		{`['a' => 1] + ['a' => 2]`, "[a: 1]"},
	})
}

func TestCasts(t *testing.T) {
	checkExpressions(t, []example{
		{`(int) '90s'`, "90"}, {`(int) 'abc'`, "0"}, {`(int) 1.9`, "1"}, {`(int) -0.5`, "0"}, {`(int) '1e3'`, "1000"},
		{`(int) null`, "0"}, {`(float) ' 1.5'`, "1.5"}, {`(string) 12`, "'12'"}, {`(string) false`, "''"},
		{`(bool) '0'`, "false"}, {`(bool) 'false'`, "true"}, {`(array) 'a'`, "[0: 'a']"}, {`(array) null`, "[]"},
		{`intval('12')`, "12"}, {`(int) $x`, "?"}, {`(int) ($x ? '1' : '2')`, "1|2"},
		{`filter_var('on', FILTER_VALIDATE_BOOLEAN)`, "true"}, {`filter_var('false', FILTER_VALIDATE_BOOL)`, "false"},
		{`is_numeric('1.5')`, "true"}, {`is_numeric('inf')`, "false"}, {`is_numeric('NaN')`, "false"},
	})
}

func TestComparisons(t *testing.T) {
	checkExpressions(t, []example{
		{`1 == '1.0'`, "true"}, {`1 === '1'`, "false"}, {`0 == 'a'`, "false"}, {`null == false`, "true"},
		{`null == ''`, "true"}, {`null == '0'`, "false"}, {`'a' < 'b'`, "true"}, {`'10' > '9'`, "true"}, {`2 >= 3`, "false"},
		{`true && false`, "false"}, {`false || true`, "true"}, {`false && $x`, "false"}, {`true && $x`, "?"},
		{`PHP_SAPI === 'cli'`, "?"}, {`in_array('b', ['a', 'b'])`, "true"}, {`in_array('c', ['a', $x])`, "?"},
	})
}

func TestChoices(t *testing.T) {
	checkExpressions(t, []example{
		{`1 < 2 ? 'a' : 'b'`, "'a'"}, {`$x ? 'a' : 'b'`, "'a'|'b'"}, {`$x ? 'a' : 'a'`, "'a'"}, {`0 ?: 5`, "5"},
		{`null ?? 5`, "5"}, {`0 ?? 5`, "0"}, {`$x ?? 5`, "5|?"}, {`$x ? 1 : throw new E`, "1"}, {`$x ? throw new E : 2`, "2"},
		{`match (2) { 1 => 'a', 2, 3 => 'b', default => 'c' }`, "'b'"}, {`match ('2') { 2 => 'a', default => 'c' }`, "'c'"},
		{`match ($x) { 1 => 'a', 2 => 'b', default => throw new E }`, "'a'|'b'"},
	})
}

func TestStrings(t *testing.T) {
	checkExpressions(t, []example{
		{`'a' . 1 . true . null`, "'a11'"}, {`"id = $x$y;"`, "id = ?;"}, {`$x . $y`, "?"}, {`'q:' . ($x ? 'a' : 'b')`, "'q:a'|'q:b'"},
		{`sprintf('%s-%d%%', 'a', 5)`, "'a-5%'"}, {`sprintf('%s-%05d', 'a', 5)`, "a-?"}, {`sprintf('%2$s %1$s', 'a', 'b')`, "? ?"},
		{`strtolower('AB')`, "'ab'"}, {`rtrim('a/', '/')`, "'a'"}, {`rtrim(' a ')`, "' a'"}, {`Implode(',', explode('|', 'a|b'))`, "'a,b'"},
		{`'n' . column('count')`, "n?<count>"}, {`column('a') + column('b') > 1`, "?<a><b>"},
	})
}

func TestArrays(t *testing.T) {
	checkResults(t, program.AllPaths, []example{
		{`return [5 => 'a', 'b', 'k' => 1, 'k' => 2];`, "[5: 'a', 6: 'b', k: 2]"},
		{`return [1, ...[2, 'k' => 3], ...$x];`, "[0: 1, 1: 2, k: 3, ...?]"},
		{`return array_merge(['a' => 1, 'x'], ['a' => 2, 'y']);`, "[a: 2, 0: 'x', 1: 'y']"},
		{`$a = []; $a['k']['j'] = 1; return $a['k']['j'];`, "1"},
		{`$a = [1]; $b = $a; $b[] = 2; return $a;`, "[0: 1]"},
		{`['b' => $b, 'a' => [$a]] = ['a' => [1], 'b' => 2]; return $a . $b;`, "'12'"},
		{`return ['a' => 1, 'b' => 2][$x];`, "1|2"},
		{`$n = 1; return compact('n');`, "[n: 1]"},
		{`$row = column('row'); $row['tries'] = 1; return $row['id'];`, "?<row>"},
		{`[$first] = column('row'); return $first;`, "?<row>"},
	})
}

func TestVariables(t *testing.T) {
	checkResults(t, program.AllPaths, []example{
		{`$a = 1; $a += 2; $a++; return $a;`, "4"},
		{`$a = 1; if ($x) { $a = 2; } return $a;`, "2|1"},
		{`$a = 1; if ($x) { $a = 2; return 3; } return $a;`, "3|1"},
		{`$a = 1; while ($x) { $a = 2; break; } return $a;`, "1|2"},
		{`switch ('b') { case 'a': $a = 1; break; case 'b': case 'c': $a = 2; break; default: $a = 3; } return $a;`, "2"},
		{`try { $a = 1; risky(); } catch (E) { $a = 2; } return $a;`, "1|2"},
		{`$a = null; $a ??= 4; return $a;`, "4"},
	})
}

func TestOnePathDecidesEveryKnownCondition(t *testing.T) {
	checkResults(t, program.OnePath, []example{
		{`$on = false; if ($on) { return 1; } return 2;`, "2"},
		{`$all = []; foreach (['a' => 1, 'b' => 2] as $k => $v) { $all[$k] = $v * 2; } return $all;`, "[a: 2, b: 4]"},
		{`return ['a' => 1]['b'] ?? 9;`, "9"},
		{`return array_map(fn ($n) => $n + 1, [1, 2]);`, "[0: 2, 1: 3]"},
	})
}

func TestConstants(t *testing.T) {
	checkResults(t, program.AllPaths, []example{
		{`class A { const X = self::Y * 2; const Y = 30; } return A::X;`, "60"},
		{`interface I { const X = 1; } trait T { const Y = 2; } class A implements I { use T; } class B extends A {} return B::X + B::Y;`, "3"},
		{`class A { const X = 1; static function f() { return [self::X, static::X]; } } class B extends A { const X = 2; } return B::f();`, "[0: 1, 1: 2]"},
		{`class A { const X = 1; } class B extends A { const X = parent::X + 1; } return B::X;`, "2"},
		{`namespace App; const X = 5; return [X, \App\X, Missing::class];`, `[0: 5, 1: 5, 2: 'App\Missing']`},
		{`enum Q: string { case Mail = 'mail'; } return Q::Mail->value . Q::Mail->name;`, "'mailMail'"},
		{`return [CURLOPT_TIMEOUT, PDO::ATTR_TIMEOUT];`, "[0: CURLOPT_TIMEOUT, 1: pdo::ATTR_TIMEOUT]"},
		{`class A {} return A::MISSING;`, "?"},
	})
}

func TestConstantsTellWhereTheyCameFrom(t *testing.T) {
	sources := map[string]string{
		"main.php":   `return Job::TIMEOUT + 5;`,
		"job.php":    `class Job { const TIMEOUT = Limits::HOUR; }`,
		"limits.php": `class Limits { const HOUR = 60 * 60; }`,
	}
	result, _ := program.AsScalar(runMain(loadAll(sources), program.AllPaths).Result)
	var story []string
	for origin := result.Origin; origin != nil; origin = origin.From {
		text := filesOf(sources)[origin.Place.Path].Data[origin.Place.Start:origin.Place.End]
		story = append(story, origin.Note+" = "+string(text))
	}
	if want := []string{"Job::TIMEOUT = Limits::HOUR", "Limits::HOUR = 60 * 60"}; result.Number() != 3605 || !slices.Equal(story, want) {
		t.Errorf("got %v from %q, want 3605 from %q", result.Number(), story, want)
	}
}

func TestTypes(t *testing.T) {
	const classes = `class A { function b(): B { return unknown(); } } class B {} class C extends B {} `
	checkResults(t, program.AllPaths, []example{
		{classes + `$a = new A; $copy = $a; return $copy;`, "A"},
		{classes + `return (new A)->b();`, "B"},
		{classes + `function f(?A $a) { return $a; } return f($x);`, "A"},
		{classes + `function f(B $b) { return $b; } return f(new C);`, "C"},
		{classes + `function f(A|B $v) { return $v; } return f($x);`, "A|B"},
		{classes + `/** @param C $b */ function f(B $b) { return $b; } return f($x);`, "C"},
		{classes + `/** @param Gone $b */ function f(B $b) { return $b; } return f($x);`, "B"},
		{classes + `/** @return A[] */ function f() { return unknown(); } foreach (f() as $a) { return $a; } exit;`, "A"},
		{classes + `/** @var A $a */ $a = unknown(); return $a;`, "A"},
		{classes + `if ($x instanceof A) { return $x; } exit;`, "A"},
		{classes + `class D { public A $a; } function f(D $d) { return $d->a->b(); } return f($x);`, "B"},
		{classes + `class D { /** @var A */ public $a; } return (new D)->a;`, "A"},
		{classes + `/** @property A $a */ class D {} return (new D)->a;`, "A"},
		{classes + `class D { function __construct(public A $a) {} } function f(D $d) { return $d->a; } return f($x);`, "A"},
		{classes + `class D { function __construct(A $a) { $this->a = $a; } } function f(D $d) { return $d->a; } return f($x);`, "A"},
		{classes + `class D { static ?A $a = null; } return D::$a;`, "A"},
		{classes + `$class = $x ? A::class : B::class; return new $class;`, "A|B"},
		{`class A { static function make(): static { return new static; } } class B extends A {} return B::make();`, "B"},
		{`function f() { ` + strings.Repeat(`$x = 1;`, 100) + `yield 1; } return f();`, "[...1]"},
		{`function f() { yield 1; yield from [2]; } return f();`, "[...1|2]"},
	})
}

func TestProperties(t *testing.T) {
	const job = `class Job { public $queue = 'default'; function on($q) { $this->queue = $q; return $this; } } `
	checkResults(t, program.AllPaths, []example{
		{job + `return (new Job)->queue;`, "'default'"},
		{job + `return (new Job)->on('a')->on('b')->queue;`, "'b'"},
		{job + `$job = new Job; $job->on('a'); return $job->queue;`, "'a'"},
		{job + `$job = new Job; if ($x) { $job->on('a'); } return $job->queue;`, "'a'|'default'"},
		{job + `function route($job) { $job->on('a'); } $job = new Job; route($job); return $job->queue;`, "'a'"},
		{job + `class Sub extends Job { function __construct() { parent::on('a'); } } return (new Sub)->queue;`, "'a'"},
		{`class A { public $n = 1 { get => 2; } } return (new A)->n;`, "?"},
	})
}
