package syntax

import (
	"slices"
	"strings"
	"testing"
)

func TestUses(t *testing.T) {
	counts := map[string]int{
		`class Export {}`:                                      0,
		`function export() {}`:                                 0,
		`use App\Export; // Export::dispatch();`:               0,
		`use App\{Import, Export};`:                            0,
		`$export = 'App\Exports' . "App\Export failed";`:       0,
		`use App\Export as Job, App\Import as Task; new Task;`: 0,
		`use App\Export as Job; new Job;`:                      1,
		`use App\Export; EXPORT::dispatch();`:                  1,
		`class Daily extends \App\Export {}`:                   1,
		`class Daily { use Export; }`:                          1,
		`$f = function () use ($x) { return new Export; };`:    1,
		`$names = ['App\eXPORT', "App\\Export@$method"];`:      2,
		`$a = "{$b} ${c}"; use App\Export; $job->export($a);`:  1,
	}
	for code, want := range counts {
		if got := FindUses([]byte("<?php " + code)).Of(WordOf("Export")); len(got) != want {
			t.Errorf("%s: uses at %v, want %d", code, got, want)
		}
	}
}

func TestAnyNameMayBeUsedPastTheLimitOnTokens(t *testing.T) {
	src := []byte("<?php " + strings.Repeat("a ", maxTokens+2) + "new Export;")
	if got := FindUses(src).Of(WordOf("Export")); len(got) != 1 {
		t.Errorf("uses at %v, want one", got)
	}
}

func TestClassesAt(t *testing.T) {
	src := []byte(`<?php namespace A; use B\Export as Job; class C extends Export { use D\Export; }
		new Job; f('E\Export'); namespace F; use G\{Export}; Export::run(\H\Export::class);`)
	var got []string
	for _, name := range ClassesAt(src, FindUses(src).Of(WordOf("Export"))) {
		got = append(got, name.Text)
	}
	if want := []string{`A\Export`, `A\D\Export`, `B\Export`, "", `G\Export`, `H\Export`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestComputesMembers(t *testing.T) {
	for code, want := range map[string]bool{
		`$this->$name();`: true, `$this-> /* */ {"on$name"}();`: true, `static::$name();`: true,
		`$this->name($a); self::$count++; '->$name';`: false,
	} {
		if got := ComputesMembers([]byte("<?php " + code)); got != want {
			t.Errorf("%s: %v, want %v", code, got, want)
		}
	}
}

func TestQuotedNames(t *testing.T) {
	outline := Scan([]byte(`<?php f('closeYear', 'short', 'Orders@reopen', 'App\\Jobs\\' . $a, "\\App\\Mail\\{$b}", 'somewhere else');`))
	for name, want := range map[string]bool{"closeyear": true, "orders": true, "reopen": true, "short": false, "somewhere": false} {
		if got := outline.Quotes(WordOf(name)); got != want {
			t.Errorf("quotes %s: %v, want %v", name, got, want)
		}
	}
	for name, want := range map[string]bool{"jobs": true, "mail": true, "app": false, "orders": false} {
		if got := outline.OpensNamespace(WordOf(name)); got != want {
			t.Errorf("opens %s: %v, want %v", name, got, want)
		}
	}
}

func TestTakesName(t *testing.T) {
	for code, want := range map[string]bool{`f(\App\Export:: /* */ CLASS);`: true, `Export::dispatch(Import::class);`: false} {
		if got := TakesName([]byte("<?php "+code), WordOf("Export")); got != want {
			t.Errorf("%s: %v, want %v", code, got, want)
		}
	}
}
