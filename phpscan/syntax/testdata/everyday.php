<?php

declare(strict_types=1);

namespace App\Jobs;

use App\Models\Invoice;
use App\Support\Money as Amount;
use App\Support\{Clock, Tax as Duty};
use App\Models\Line, App\Models\Payment;
use function App\Support\round_up;

/** @property Invoice $last */
#[Tries(3), Backoff([1, 5])]
final class Settle extends Base implements Queued, Unique
{
    use Queueable, Logs;

    public const int LIMIT = 10 * 60;
    private static ?array $seen = null;

    /** @param list<Invoice> $invoices */
    public function __construct(#[Hidden] private readonly array $invoices, int|string &$id = 1, ...$rest) {}

    abstract protected function rate(): ?float;

    public function handle(Gateway $gateway): static
    {
        /** @var Invoice $invoice */
        foreach ($this->invoices as $key => &$invoice) { continue 1; }
        foreach (Invoice::query()->get() as [$a, 'b' => $b]) $total += $a->sum ?? 0;
        for ($i = 0, $n = count($a); $i < $n; $i++, --$n) { break; }
        while (!$row = $a?->next()) ;
        do { unset($a[0], $this->b); } while ($a && $b || $c and $d xor $e or $f);
        if ($a instanceof Amount) { echo 1, 2; } elseif (!$b instanceof $c) { return $this; } else if ($c) f(); else { g(); }
        switch ($a) { case 1: case A::B: f(); break; default: throw new Failed('no'); }
        try { [$a, $b] = $c; } catch (A | B $e) { list($a) = array(1, ...$b); } catch (C) {} finally { $a = &$b; }
        $a = $b ? $c : ($d ?: $e ?? $f ?? 1);
        $a .= 'x' . 1 + 2 * -3 ** 2 ** 1 % 4 << 1 . "a $b[0] {$c->d()} $e->f" . __CLASS__;
        $a = (int) $b <=> ~$c | 1 ^ 2 & @f(...) >= 3;
        $a = isset($b['c'], $d) !== empty($e) && clone $f->g == require __DIR__ . '/a.php';
        $a = match (true) { $b > 1, $c => static::$seen[1], default => self::LIMIT };
        $a = $b->$c->{'d'}(class: A::class, ...$e)[0]($f)::g()::$h;
        $a = static fn (A $b): int => $b->c + round_up(1.5);
        $a = function (?A $b = null) use ($c, &$d): void { new static; };
        $a = [new $b(1), new A()->b(), (new A)->b, [1][0], new class(1) extends A { function b() { c(); } }];
        return $this;
    }
}

interface Queued extends A, B { public function handle(); }

trait Logs { public $log; }

enum Status: string implements A { case Open = 'open'; case Default = 'x'; }

function helper(callable $a): array { return ['b' => &$a['c']]; }

function pages(): ?static { yield f() + 1; exit; }
