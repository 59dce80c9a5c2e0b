package effects

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/phpscan/program"
)

// AnyColumn names a Column that could be any of its table.
const AnyColumn = "*"

type (
	// Column is the value of a model's attribute.
	Column struct{ Table, Name string }

	// Lookup is the answer to whether a table has a matching row. Columns lists the filters, with commas.
	Lookup struct{ Table, Columns string }

	// Changed is the answer to whether a save wrote one of some columns, listed with commas.
	Changed struct{ Table, Columns string }

	// Claim is the answer of an atomic operation that only the first attempt wins.
	Claim struct{}

	// Permit is a lock, or the answer of a lock or a rate limiter, which a later attempt may find different.
	Permit struct{}
	// Cached is a value read from the cache or from Redis. Key is the known start of its key.
	Cached struct{ Key string }

	// Probe is the status with which a service answered a read. URL has a program.Hole for each unknown part.
	Probe struct{ URL string }

	// Attempt is the number of the running attempt.
	Attempt struct{}

	// TransactionLevel is the number of open transactions.
	TransactionLevel struct{}

	// Fresh differs in every attempt: a random id, or the time. IsUnique marks an id that never comes again.
	Fresh struct{ IsUnique bool }

	// Argument is something that the job was given.
	Argument struct{ Name string }

	// Setting is a config value that could not be worked out, or the locale.
	Setting struct{ Key string }
)

// Digest implements program.Value.
func (f Column) Digest() program.Digest { return program.DigestOf("column").Text(f.Table).Text(f.Name) }

// Digest implements program.Value.
func (f Lookup) Digest() program.Digest {
	return program.DigestOf("lookup").Text(f.Table).Text(f.Columns)
}

// Digest implements program.Value.
func (Claim) Digest() program.Digest { return program.DigestOf("claim") }

// Digest implements program.Value.
func (f Cached) Digest() program.Digest { return program.DigestOf("cached").Text(f.Key) }

// Digest implements program.Value.
func (Attempt) Digest() program.Digest { return program.DigestOf("attempt") }

// Digest implements program.Value.
func (f Fresh) Digest() program.Digest { return program.DigestOf("fresh").Flag(f.IsUnique) }

// Digest implements program.Value.
func (f Argument) Digest() program.Digest { return program.DigestOf("argument").Text(f.Name) }

// Digest implements program.Value.
func (f Setting) Digest() program.Digest { return program.DigestOf("setting").Text(f.Key) }

// IsFact implements program.Fact.
func (Column) IsFact() {}

// IsFact implements program.Fact.
func (Lookup) IsFact() {}

// Member implements program.Record, since a query with no model gives its look-up for a row.
func (f Lookup) Member(name string) program.Value {
	if f.Table == "" || name == "" {
		return nil
	}
	return Column{Table: f.Table, Name: name}
}

// FiltersOn reports whether a column is among the filters.
func (f Lookup) FiltersOn(column string) bool {
	return slices.Contains(strings.Split(f.Columns, ","), column)
}

// IsFact implements program.Fact.
func (Claim) IsFact() {}

// IsVerdict implements program.Verdict.
func (Claim) IsVerdict() {}

// IsFact implements program.Fact.
func (Cached) IsFact() {}

// IsFact implements program.Fact.
func (Attempt) IsFact() {}

// IsFact implements program.Fact.
func (Fresh) IsFact() {}

// IsFact implements program.Fact.
func (Argument) IsFact() {}

// IsFact implements program.Fact.
func (Setting) IsFact() {}

// Digest implements program.Value.
func (f Changed) Digest() program.Digest {
	return program.DigestOf("changed").Text(f.Table).Text(f.Columns)
}

// IsFact implements program.Fact.
func (Changed) IsFact() {}

// Digest implements program.Value.
func (f Probe) Digest() program.Digest { return program.DigestOf("probe").Text(f.URL) }

// IsFact implements program.Fact.
func (Probe) IsFact() {}

// Digest implements program.Value.
func (Permit) Digest() program.Digest { return program.DigestOf("permit") }

// IsFact implements program.Fact.
func (Permit) IsFact() {}

// Digest implements program.Value.
func (TransactionLevel) Digest() program.Digest { return program.DigestOf("level") }

// IsFact implements program.Fact.
func (TransactionLevel) IsFact() {}
