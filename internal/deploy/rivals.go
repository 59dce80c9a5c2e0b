package deploy

import (
	"maps"
	"path"
	"slices"
)

// rivalry holds a group's rivals: the folders, or within one folder the files, that define a worker of the same name.
// Each starts a line-up, which is a scenario of its own that the group's other files join.
type rivalry struct {
	// contested holds the names that each rival shares with another.
	contested map[string][]string
	isFile    map[string]bool
	// rivals are sorted. A line-up is named after the first that starts it.
	rivals, lineUps []string
	joins           map[string][]string
}

func rivalsOf(workers []sighting[Worker]) map[group]*rivalry {
	type key struct {
		group group
		name  string
	}
	files := map[key][]string{}
	for _, w := range workers {
		if k := (key{w.frame.group, w.value.Name}); k.group.kind != "" && !slices.Contains(files[k], w.frame.via[0]) {
			files[k] = append(files[k], w.frame.via[0])
		}
	}
	all := map[group]*rivalry{}
	for k, names := range files {
		if len(names) < 2 {
			continue
		}
		if all[k.group] == nil {
			all[k.group] = &rivalry{contested: map[string][]string{}, isFile: map[string]bool{}, joins: map[string][]string{}}
		}
		all[k.group].contest(k.name, names)
	}
	for _, r := range all {
		r.lineUp()
	}
	return all
}

func (r *rivalry) contest(worker string, files []string) {
	for _, file := range files {
		rival := path.Dir(file)
		if slices.ContainsFunc(files, func(other string) bool { return other != file && within(other, rival) }) {
			rival, r.isFile[file] = file, true
		}
		r.contested[rival] = append(r.contested[rival], worker)
	}
}

func (r *rivalry) lineUp() {
	r.rivals = slices.Sorted(maps.Keys(r.contested))
	var known [][]string
	for _, first := range r.rivals {
		members := r.deployedWith(first)
		if slices.ContainsFunc(known, func(other []string) bool { return slices.Equal(other, members) }) {
			continue
		}
		known, r.lineUps = append(known, members), append(r.lineUps, first)
		for _, member := range members {
			r.joins[member] = append(r.joins[member], first)
		}
	}
}

// maxCombined is the most rivals that are put together. Each line-up holds its own copy of every worker in it.
const maxCombined = 32

// deployedWith lists, in order, a rival and the files beside it that can run together with it. One file with all the
// workers may be the alternative to several with one each.
func (r *rivalry) deployedWith(first string) (members []string) {
	taken := map[string]bool{}
	take := func(rival string) {
		members = append(members, rival)
		for _, worker := range r.contested[rival] {
			taken[worker] = true
		}
	}
	if take(first); len(r.rivals) > maxCombined {
		return members
	}
	for _, other := range r.rivals {
		isFree := !slices.ContainsFunc(r.contested[other], func(worker string) bool { return taken[worker] })
		if isFree && r.isFile[first] && r.isFile[other] && path.Dir(other) == path.Dir(first) {
			take(other)
		}
	}
	slices.Sort(members)
	return members
}

// lineUpsOf names the line-ups that a file is part of. A nil rivalry has none.
func (r *rivalry) lineUpsOf(file string) []string {
	if r == nil {
		return nil
	}
	for _, rival := range slices.Backward(r.rivals) {
		if within(file, rival) {
			return r.joins[rival]
		}
	}
	return r.lineUps
}
