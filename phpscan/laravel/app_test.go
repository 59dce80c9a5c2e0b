package laravel_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/queuelint/queuelint/phpscan/laravel"
	"github.com/queuelint/queuelint/phpscan/laravel/overview"
	"github.com/queuelint/queuelint/rules"
)

const imports = `<?php
namespace App;
use Illuminate\Contracts\Queue\ShouldQueue;
use Illuminate\Database\Eloquent\Model;
use Illuminate\Foundation\Queue\Queueable;
use Illuminate\Support\Facades\{Artisan, Bus, Cache, Config, DB, Event, Http, Mail, Notification, Queue, Redis, Schedule};
class Order extends Model { function items() { return $this->hasMany(Order::class); } }
`

func project(files map[string]string) laravel.Project {
	tree := fstest.MapFS{}
	p := laravel.Project{Files: tree, Root: "."}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		tree[name] = &fstest.MapFile{Data: []byte(files[name])}
		if strings.HasSuffix(name, ".php") && !strings.HasPrefix(name, "vendor/") {
			p.Sources = append(p.Sources, name)
		}
	}
	return p
}

// review returns each finding as "rule severity path:offset".
func review(p laravel.Project) []string {
	app := laravel.Load(p)
	findings := rules.CheckLaravel(app)
	overview.Map(app, findings)
	var lines []string
	for _, f := range findings {
		lines = append(lines, fmt.Sprintf("%s %s %s:%d", f.Rule, f.Severity, f.Place.Path, f.Place.Start))
	}
	slices.Sort(lines)
	return lines
}

func count(findings []string, rule string) int {
	return len(slices.DeleteFunc(slices.Clone(findings), func(line string) bool { return !strings.HasPrefix(line, rule+" ") }))
}

func readArchives(t *testing.T, paths ...string) map[string]string {
	t.Helper()
	files := map[string]string{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			files[file.Name] = string(file.Data)
		}
	}
	return files
}

func TestTriggersLoseNothing(t *testing.T) {
	fixtures, _ := filepath.Glob("../../testdata/rules/*/*.txtar")
	cases, _ := filepath.Glob("../../testdata/cases/*.txtar")
	if len(fixtures) == 0 || len(cases) == 0 {
		t.Fatal("the fixtures were not found")
	}
	for _, path := range slices.Concat(fixtures, cases) {
		p := project(readArchives(t, "../../testdata/rules/base.txtar", path))
		skimmed := review(p)
		p.WalkAll = true
		if full := review(p); !slices.Equal(skimmed, full) {
			t.Errorf("%s:\nby triggers %q\nwalking all %q", path, skimmed, full)
		}
	}
}

func TestAncestorsInVendor(t *testing.T) {
	files := map[string]string{
		"composer.json": `{"require": {"laravel/framework": "^11.0"}}`,
		"composer.lock": `{"packages": [{"name": "acme/jobs", "version": "1.0.0", "autoload": {"psr-4": {"Acme\\": "src/"}}}]}`,
		"app/Child.php": imports + `class Child extends \Acme\Base { function work() { Order::all(); } }`,
	}
	if findings := review(project(files)); len(findings) > 0 {
		t.Errorf("without vendor/ the class is not known to be a job, yet: %q", findings)
	}
	files["vendor/acme/jobs/src/Base.php"] = `<?php namespace Acme;
		abstract class Base implements \Illuminate\Contracts\Queue\ShouldQueue {
			public $timeout = 500;
			function handle() { \DB::table('rows')->get(); $this->work(); }
			function failed($e) {}
		}`
	findings := review(project(files))
	if count(findings, "timeout-vs-retry-after") != 1 || count(findings, "unchunked-query") != 1 || len(findings) != 2 {
		t.Errorf("want the inherited timeout and the app's own query alone, got %q", findings)
	}
}

func TestProgramsPastTheLimitsAreRefused(t *testing.T) {
	var chain, nested strings.Builder
	for i := range 1100 {
		fmt.Fprintf(&chain, "function f%d() { f%d(); }\n", i, i+1)
	}
	for i := range 30 {
		fmt.Fprintf(&nested, "function f%d() { %sf%d()%s; }\n", i, strings.Repeat("[", 4000), i+1, strings.Repeat("]", 4000))
	}
	doubling := "function f0() { " + strings.Repeat("$a[", 40) + "0" + strings.Repeat("] .= 1", 40) + "; }"
	for name, code := range map[string]string{"calls": chain.String(), "nesting": nested.String(), "doubling": doubling} {
		app := laravel.Load(project(map[string]string{"app/a.php": imports + code + `class Job implements ShouldQueue { function handle() { f0(); } }`}))
		if len(rules.ParseErrors(app)) != 1 {
			t.Errorf("%s: the file is not reported", name)
		}
	}
}

func TestUTF16IsNamed(t *testing.T) {
	problems := rules.ParseErrors(laravel.Load(project(map[string]string{"app/a.php": "\xff\xfe<\x00?\x00p\x00h\x00p\x00"})))
	if len(problems) != 1 || !strings.Contains(problems[0].Message, "UTF-16") {
		t.Errorf("got %+v", problems)
	}
}

func TestNamedClassWithoutTagIsReported(t *testing.T) {
	for text, want := range map[string]int{"class Job implements ShouldQueue {}": 1, "<p>A class of jobs</p>": 0} {
		named := project(map[string]string{"app/a.php": text})
		named.Named = []string{"app/a.php"}
		if problems := rules.ParseErrors(laravel.Load(named)); len(problems) != want {
			t.Errorf("%q: got %+v", text, problems)
		}
	}
}

func TestHardProgramsEndAndLoseNothing(t *testing.T) {
	const job = `class Job implements ShouldQueue { use Queueable; function handle() { %s } }`
	var dense, chain strings.Builder
	for i := range 120 {
		fmt.Fprintf(&dense, "function f%d($a, $b) { ", i)
		for callee := range 120 {
			fmt.Fprintf(&dense, "f%d([$a, %d], new Job($b)); ", callee, i)
		}
		dense.WriteString(strings.Repeat("Order::all();", i/119) + " }\n")
	}
	for i := range 900 {
		fmt.Fprintf(&chain, "function f%d() { f%d(); }\n", i, i+1)
	}
	programs := map[string]string{
		"cyclic inheritance": `class A extends B {} class B extends A { use T; function m() { Order::all(); } } trait T { use T; }` + fmt.Sprintf(job, `(new A)->m();`),
		"cyclic constants":   `class A { const X = self::Y + 1; const Y = self::X; }` + fmt.Sprintf(job, `Order::where('n', A::X)->get();`),
		"cyclic calls":       `function a($q) { return b($q->where('n', 1)); } function b($q) { a($q); Order::all(); }` + fmt.Sprintf(job, `a(Order::query());`),
		"cyclic dispatch":    fmt.Sprintf(job, `static::dispatchSync(); dispatch(new self); Order::all();`),
		"cyclic bindings": `class P extends \Illuminate\Support\ServiceProvider { function register() { $this->app->bind('a', 'b'); $this->app->bind('b', fn () => app('a')); } }` +
			fmt.Sprintf(job, `app('a')->run(); Order::all();`),
		"cyclic hooks": `class Row extends Model { static function booted() { static::saved(function ($row) { $row->save(); Order::all(); }); } }` + fmt.Sprintf(job, `Row::create([]);`),
		"many objects": `function f() { ` + strings.Repeat(`(new Job)->tidy(); `, 20000) + `}` + fmt.Sprintf(job, `Order::all(); } function tidy() {`),
		"cyclic needs": `class A { function __construct(public A $a) {} function m() { $this->a->m(); } }
			class P extends \Illuminate\Support\ServiceProvider { function register() { $this->app->when(A::class)->needs(A::class)->give(fn () => app(A::class)); } }` +
			fmt.Sprintf(job, `app(A::class)->m(); Order::all();`),
		"many checks": fmt.Sprintf(job, `$o = Order::first(); Order::all(); `+
			strings.Repeat(`if ($o->state === 'a') return; $o->increment('n'); $o->update(['state' => 'b']); `, 1200)),
		"dense calls":  dense.String() + fmt.Sprintf(job, `f0(1, 2);`),
		"a long chain": chain.String() + `function f900() { Order::all(); }` + fmt.Sprintf(job, `f0();`),
	}
	for name, code := range programs {
		t.Run(name, func(t *testing.T) {
			if findings := review(project(map[string]string{"app/a.php": imports + code})); count(findings, "unchunked-query") != 1 {
				t.Errorf("want the one query, got %q", findings)
			}
		})
	}
}
