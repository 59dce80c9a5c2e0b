package deploy

import (
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/finding"
	"github.com/queuelint/queuelint/internal/lazy"
)

// This file reads the files that scripts and a Dockerfile's RUN steps write.

// draft is a file as far as it has been written.
type draft struct {
	target string
	parts  []text
	// isAddition is set when the parts go after whatever the file held before.
	isAddition bool
	// frame is that of the last write to name a worker, else of the first.
	frame frame
}

func (d draft) body() text { return concat(d.parts...) }

// write notes that a script puts content in a file.
func (s *shell) write(name, content text, appends bool) {
	if content.s == "" || strings.HasPrefix(name.s, "/dev/") || !s.r.spend(s.frame, len(s.drafts)/variablesPerStep+content.cost()) {
		return
	}
	target := s.frame.absolute(name.s)
	if !s.onlyWrites {
		s.r.editRedis(s.frame, target, content)
	}
	for i, d := range slices.Backward(s.drafts) {
		if appends && d.target == target {
			if s.drafts[i].parts = append(s.drafts[i].parts, content); findMention(content).s != "" {
				s.drafts[i].frame = s.frame
			}
			return
		}
	}
	s.drafts = append(s.drafts, draft{target: target, parts: []text{content}, isAddition: appends, frame: s.frame})
}

// readDrafts reads what a script has written. Its workers from the index start on are not added again.
func (r *reader) readDrafts(drafts []draft, start int) {
	if len(drafts) == 0 {
		return
	}
	read := placesOf(r.workers[start:])
	for _, d := range drafts {
		before := len(r.workers)
		r.readWritten(d.frame, d.target, d.body())
		added := slices.DeleteFunc(r.workers[before:], func(w sighting[Worker]) bool { return read[w.value.Place] })
		r.workers = r.workers[:before+len(added)]
	}
}

func placesOf(workers []sighting[Worker]) map[finding.Place]bool {
	places := map[finding.Place]bool{}
	for _, w := range workers {
		places[w.value.Place] = true
	}
	return places
}

// readWritten reads a Supervisor file, a unit, a crontab, a stack or a script that is written for a caller out of view.
func (r *reader) readWritten(f frame, target string, body text) {
	if findMention(body).s == "" {
		return
	}
	f.env, f.anyBranch, f.isSingleRun, f.dir = nil, true, false, ""
	switch {
	case shellShebang().MatchString(firstLine(body.s)):
		r.runScript(f, body, []text{hole("the script passes on its own arguments", findMention(body).place())})
		return
	case isCrontab(target, body):
		f.group.kind = occasionalKind
		r.runCrontab(f, body)
		return
	case isStack(target, body):
		r.readWrittenStack(f, target, body)
		return
	}
	before := len(r.workers)
	r.readEmbedded(f, body)
	if !isSupervisor(body.s) {
		return
	}
	if len(r.workers) == before && (parseSupervisor(withoutTemplating(body)).problem == "" || !mayBeConf(target)) {
		return
	}
	// A variable may stand for a whole line, and branches may each add a command, of which only the last is read.
	seen := placesOf(r.workers[before:])
	for line := range body.lines {
		if commandEntry().MatchString(line.s) {
			r.addMentioned(f, line, "the script puts its Supervisor file together as it runs", seen)
		}
	}
}

func mayBeConf(target string) bool {
	return formatOf(target) == formatConf || strings.HasSuffix(target, holeMark)
}

func isCrontab(target string, body text) bool {
	return strings.Contains(target, "/cron") && !isSupervisor(body.s)
}

var (
	commandEntry = lazy.Regexp(`^\s*command\s*=`)
	stepOptions  = lazy.Regexp(`^(?:--\S+\s+)+`)
	// scriptInHeredoc matches a step whose here-document is the script, and no command's input.
	scriptInHeredoc = lazy.Regexp(`^(?:\S*sh(?: +-\w+)* *)?<<\S+(?: +\S*sh(?: +-\w+)*)?$`)
	// indentedEscape matches the end of a printed line that a Dockerfile continues on the next.
	indentedEscape = lazy.Regexp(`(\\n) +`)
)

// script returns what a RUN step gives the shell.
func (step instruction) script() text {
	args := step.args.from(len(stepOptions().FindString(step.args.s)))
	if words, ok := execForm(args); ok && len(words) > 0 {
		return words[len(words)-1]
	}
	if scriptInHeredoc().MatchString(args.s) {
		return step.heredoc
	}
	args = args.replace(indentedEscape(), func(groups []text) text { return groups[1] })
	if step.terminator == "" {
		return args
	}
	return concat(args, plain("\n"), step.heredoc, plain("\n"+step.terminator+"\n"))
}

// writeByStep adds what a RUN step writes to an image's drafts.
func (r *reader) writeByStep(img *image, dockerfile *file, step instruction, variables environment) {
	if !containsAny(step.args.s, ">", "<<", "tee ", "crontab ") {
		return
	}
	f := r.rootFrame(dockerfile.path, r.folderGroup("Dockerfiles", dockerfile.path))
	f.dir, f.env = img.dir, variables.with(img.env)
	s := r.newShell(f, nil)
	s.onlyWrites, s.drafts = true, slices.Clone(img.drafts)
	for i := range s.drafts {
		// Stages that build on the same one share its drafts.
		s.drafts[i].parts = slices.Clip(s.drafts[i].parts)
	}
	s.follow(step.script())
	img.drafts = s.drafts
}

// deploymentSigns are in each written file that is worth reading.
var deploymentSigns = []string{"queue:", "horizon", "maxmemory"}

// withDrafts puts the files that an image's steps have written among its mounts.
func (r *reader) withDrafts(img image) image {
	for _, d := range img.drafts {
		body := d.body()
		if !containsAny(body.s, deploymentSigns...) && (d.isAddition || !isSupervisor(body.s)) {
			continue
		}
		if earlier := r.throughMounts(frame{mounts: img.mounts}, d.target); earlier != nil && d.isAddition {
			body = concat(earlier.body, plain("\n"), body)
		}
		img.mounts = append(img.mounts, mount{target: d.target, inline: embeddedFile(d.target, body)})
	}
	return img
}
