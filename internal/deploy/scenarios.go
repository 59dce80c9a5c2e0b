package deploy

import (
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/finding"
)

// group is a set of files that are taken to be deployed together.
type group struct {
	// name is a file or several, or with a kind, the folder that holds files of that kind.
	name, kind, stage string
}

// occasionalKind is the group of workers that cron starts or that stop by themselves. They run beside the other
// workers, and are no alternative to them.
const occasionalKind = "occasional workers"

// folderGroup puts together the files of one kind under a top folder that name the same environment.
func (t *tree) folderGroup(kind, file string) group {
	name := path.Dir(file)
	if _, rest, nested := strings.Cut(t.inApp(file), "/"); nested {
		name = strings.TrimSuffix(file, "/"+rest)
	}
	return group{name: name, kind: kind, stage: t.stage(file)}
}

// fileGroup is files that make a deployment by themselves, the last laid over the others.
func (t *tree) fileGroup(files ...string) group {
	return group{name: strings.Join(files, " + "), stage: t.stage(files[len(files)-1])}
}

func (g group) scenario() Scenario {
	folder := g.name
	if folder == "." {
		folder = "the top folder"
	}
	switch {
	case g.kind == "":
		return Scenario(g.name)
	case g.stage == "":
		return Scenario(g.kind + " in " + folder)
	}
	return Scenario(g.kind + " in " + folder + " for " + g.stage)
}

// outermost drops each worker whose file is only a step on the way from another file.
func (r *reader) outermost() []sighting[Worker] {
	bySite := map[finding.Place][]frame{}
	for _, w := range r.workers {
		bySite[w.value.Place] = append(bySite[w.value.Place], w.frame)
	}
	return slices.DeleteFunc(slices.Clone(r.workers), func(w sighting[Worker]) bool {
		return w.frame.stopped || r.isPart(w.frame) ||
			slices.ContainsFunc(bySite[w.value.Place], func(other frame) bool { return leadsTo(other, w.frame) })
	})
}

// leadsTo reports whether outer starts the file at the top of inner.
func leadsTo(outer, inner frame) bool {
	root := inner.via[0]
	if outer.via[0] == root || len(outer.via) <= len(inner.via) || !slices.Contains(outer.via, root) {
		return false
	}
	// An image that a development setup builds is usually the one that is deployed, too.
	deployedAnyway := formatOf(root) == formatDockerfile || inner.group.stage == stageProduction
	return inner.development || !outer.development || !deployedAnyway
}

// scenariosOf names the scenarios of each worker.
func scenariosOf(workers []sighting[Worker]) [][]Scenario {
	rivals := rivalsOf(workers)
	result := make([][]Scenario, len(workers))
	for i, w := range workers {
		g := w.frame.group
		for _, lineUp := range rivals[g].lineUpsOf(w.frame.via[0]) {
			result[i] = append(result[i], g.scenario()+Scenario(" with "+lineUp))
		}
		if len(result[i]) == 0 {
			result[i] = []Scenario{g.scenario()}
		}
	}
	for i, w := range workers {
		var hosts []Scenario
		for j := 0; j < len(workers) && w.frame.group.kind == occasionalKind; j++ {
			if other := workers[j].frame; other.group.kind != occasionalKind && other.development == w.frame.development && sameStage(other.group, w.frame.group) {
				hosts = append(hosts, result[j]...)
			}
		}
		if len(hosts) > 0 {
			result[i] = slices.Compact(slices.Sorted(slices.Values(hosts)))
		}
	}
	return result
}

// scenarios collects one app's workers and servers into its alternatives.
type scenarios struct {
	// withWorkers maps each group that has workers to its scenarios.
	withWorkers map[group][]Scenario
	// production holds the scenarios that have a worker outside development.
	production map[Scenario]bool
	all        map[Scenario]bool
}

func (s *scenarios) addWorkers(sightings []sighting[Worker]) (workers []Worker) {
	type site struct {
		place    finding.Place
		name     string
		scenario Scenario
	}
	var single []Worker
	seen := map[site][]int{}
	for i, names := range scenariosOf(sightings) {
		w, f := sightings[i].value, sightings[i].frame
		w.Development, w.OnHost, w.ByNixpacks = f.development, f.onHost, f.byNixpacks
		w.Grace.MayMissSignal = f.background && !f.onHost
		for _, name := range names {
			s.all[name], s.production[name] = true, s.production[name] || !w.Development
			if !slices.Contains(s.withWorkers[f.group], name) {
				s.withWorkers[f.group] = append(s.withWorkers[f.group], name)
			}
			w.Scenarios = []Scenario{name}
			k := site{w.Place, w.Name, name}
			if !slices.ContainsFunc(seen[k], func(j int) bool { return single[j].absorb(w, f.background) }) {
				seen[k], single = append(seen[k], len(single)), append(single, w)
			}
		}
	}
	return mergeAlike(single, func(w *Worker) (finding.Place, *[]Scenario) { return w.Place, &w.Scenarios })
}

// absorb reports whether other is the same command reached again. If the two run at once, it adds their processes.
func (w *Worker) absorb(other Worker, atOnce bool) bool {
	more := other.Processes
	if other.Processes = w.Processes; !reflect.DeepEqual(*w, other) {
		return false
	}
	switch {
	case !atOnce:
	case more.State == Unknown:
		w.Processes = more
	case w.Processes.State == Unset:
		w.Processes = known(1+more.Value, w.Place)
	case w.Processes.State == Known:
		w.Processes.Value += more.Value
	}
	return true
}

// mergeAlike makes one of the items that differ only in their scenarios.
func mergeAlike[T any](items []T, parts func(*T) (finding.Place, *[]Scenario)) (merged []T) {
	var names [][]Scenario
	byPlace := map[finding.Place][]int{}
	for _, item := range items {
		place, own := parts(&item)
		mine := *own
		*own = nil
		i := slices.IndexFunc(byPlace[place], func(i int) bool { return reflect.DeepEqual(merged[i], item) })
		if i < 0 {
			byPlace[place] = append(byPlace[place], len(merged))
			merged, names = append(merged, item), append(names, nil)
			i = len(byPlace[place]) - 1
		}
		names[byPlace[place][i]] = append(names[byPlace[place][i]], mine...)
	}
	for i := range merged {
		_, own := parts(&merged[i])
		*own = slices.Compact(slices.Sorted(slices.Values(names[i])))
	}
	return merged
}

func sameStage(a, b group) bool { return a.stage == b.stage || a.stage == "" || b.stage == "" }

// isPart reports whether a frame starts from a file that turned out to be included in another.
func (r *reader) isPart(f frame) bool {
	return r.parts[f.via[0]] && !isKustomization(f.group.name) && f.group.kind != kubernetesKind
}
