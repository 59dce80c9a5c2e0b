package workspace

import (
	"cmp"
	"os"
	"testing"
)

// BenchmarkList lists the folder that QUEUELINT_BENCHMARK_APP names, or this repository.
func BenchmarkList(b *testing.B) {
	for b.Loop() {
		w, err := Locate([]string{cmp.Or(os.Getenv("QUEUELINT_BENCHMARK_APP"), "../..")})
		if err != nil {
			b.Fatal(err)
		}
		w.List(b.Context(), nil)
	}
}
