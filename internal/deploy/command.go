package deploy

import (
	"path"
	"slices"
	"strings"

	"github.com/queuelint/queuelint/internal/lazy"
)

var (
	// wrappers run the command among their arguments.
	wrappers = []string{
		"exec", "env", "command", "gosu", "su-exec", "sudo", "doas", "setpriv", "setuidgid", "chpst", "nohup", "setsid",
		"nice", "ionice", "stdbuf", "timeout", "flock", "tini", "dumb-init", "init", "s6-setuidgid", "s6-envdir",
		"with-contenv", "docker-php-entrypoint",
	}
	shells = []string{"sh", "bash", "ash", "dash", "ksh", "zsh", "su", "runuser"}
	// bystanders print or look for a command, and never start it.
	bystanders = []string{
		"echo", "printf", "logger", "log", "info", "warn", "grep", "egrep", "pgrep", "pkill", "pidof", "killall", "ps",
		"sed", "awk", "alias", "test", "[", ":", "supervisorctl", "systemctl",
	}
	developmentTools = []string{"sail", "ddev", "lando", "herd", "valet"}
	remoteTools      = []string{"docker", "docker-compose", "podman", "kubectl"}

	commandOption = lazy.Regexp(`^(-[a-z]*c[a-z]*|--(session-)?command)$`)
	variableWord  = lazy.Regexp(`^[^\s=]+=`)
	detachOption  = lazy.Regexp(`^(-[it]*d[it]*|--detach)$`)
	phpProgram    = lazy.Regexp(`^php[\d.]*$`)
)

func program(word text) string { return path.Base(word.s) }

// run finds out what a command starts.
func (r *reader) run(f frame, words []text) {
	if len(words) == 0 || !r.enter(f) {
		return
	}
	defer r.leave()
	switch name, args := program(words[0]), words[1:]; {
	case slices.Contains(bystanders, name):
		if name == "sed" {
			r.runSed(f, args)
		}
	case slices.Contains(redisClients, name):
		r.runRedisClient(f, args)
	case slices.Contains(shells, name):
		r.runShell(f, args)
	case slices.Contains(wrappers, name):
		r.runWrapped(f, args)
	case name == "supervisord":
		r.runSupervisord(f, args)
	case serverPrograms[name] != "":
		r.runServer(f, serverPrograms[name], words[0].place(), args)
	default:
		if script := r.script(f, words[0]); script != nil && !slices.Contains(developmentTools, name) {
			before := len(r.workers)
			if r.runScriptFile(f, script, args); len(r.workers) > before {
				return
			}
		}
		r.runUnlisted(f, words)
	}
}

// script returns the shell script in the tree that word names, or nil.
func (r *reader) script(f frame, word text) *file {
	if name := program(word); name == "artisan" || phpProgram().MatchString(name) {
		return nil
	}
	if found := r.locate(f, word.s); found != nil && found.isScript() {
		return found
	}
	return nil
}

func (r *reader) runShell(f frame, args []text) {
	artisan, _ := findArtisan(args)
	for i, arg := range args {
		if i < artisan && isPHP(arg) {
			// Any -c from here on is PHP's.
			break
		}
		if option, command, joined := arg.cut("="); joined && commandOption().MatchString(option.s) {
			r.runScript(f, command, nil)
			return
		}
		if commandOption().MatchString(arg.s) && i+1 < len(args) {
			rest := slices.DeleteFunc(slices.Clone(args[i+1:]), func(word text) bool { return word.s == "--" })
			if len(rest) > 0 {
				r.runShellString(f, rest)
			}
			return
		}
		if script := r.script(f, arg); script != nil {
			r.runScriptFile(f, script, args[i+1:])
			return
		}
	}
	r.runWrapped(f, args)
}

// runShellString runs the words after a shell's -c, of which only the first is the script.
func (r *reader) runShellString(f frame, words []text) {
	const problem = "the shell's -c takes one word, and the worker's command is not quoted as one"
	before := len(r.workers)
	r.runScript(f, words[0], words[min(2, len(words)):])
	mention := findMention(joinWords(words))
	switch {
	case len(r.workers) > before || mention.s == "" || !isMeantAsWorker(words) || containsAny(words[0].s, "$", " "):
	case r.refuseLookalike(f, words):
	case f.isManagersOwn() && commandOpening().MatchString(words[0].s+" "):
		r.refuse(f, mention, startOf(words[0], mention.place()), problem)
	default:
		r.addUnknown(f, Runner(mention.s), mention.place(), problem)
	}
}

// runWrapped passes over a wrapper's own arguments, up to the first word that is a program.
func (r *reader) runWrapped(f frame, args []text) {
	for i, arg := range args {
		name := program(arg)
		switch {
		case strings.HasPrefix(arg.s, "-"):
			if (arg.s == "-c" || arg.s == "--command" || arg.s == "-S") && i+2 == len(args) {
				r.runScript(f, args[i+1], nil)
				return
			}
		case variableWord().MatchString(arg.s):
			f.env = f.env.clone()
			f.env.assign([]text{arg})
		case serverPrograms[name] != "" && i+1 < len(args) && serverPrograms[program(args[i+1])] != "":
			// The first is the user, as in `gosu postgres postgres`.
		case name == "supervisord", name == "artisan", phpProgram().MatchString(name), serverPrograms[name] != "",
			slices.Contains(slices.Concat(wrappers, shells, bystanders, developmentTools, remoteTools, launchers, redisClients), name), r.script(f, arg) != nil:
			r.run(f, args[i:])
			return
		}
	}
	r.runUnlisted(f, args)
}

// runArtisan reads the Artisan command at words[command]. artisan is the script's index, or -1.
func (r *reader) runArtisan(f frame, words []text, artisan, command int) {
	switch name := words[command].s; {
	case name == "queue:monitor" || name == "pulse:check":
		r.monitors = append(r.monitors, sighting[Monitor]{Monitor{Name: name, Place: words[command].place()}, f})
	case words[command].s == holeMark && !f.anyBranch && namesWorker(f.name):
		r.addWorker(f, unknownWorker(QueueWork, words[artisan].place(), words[command].reason()))
	case isRunner(name):
		r.addCommand(f, words, artisan, command)
	case name != "help" && name != "list":
		r.addPassedOn(f.behind(words, artisan), words[artisan:], command-artisan)
	}
}

// addPassedOn notes a worker that is named from words[command] on, where Artisan does not run it by itself.
func (r *reader) addPassedOn(f frame, words []text, command int) {
	switch mention := findMention(joinWords(words)); {
	case mention.s == "":
	case fusedOpening().MatchString(words[command].s):
		r.addWorker(f, unknownWorker(Runner(mention.s), mention.place(), problemOneWord))
	case f.isManagersOwn():
		r.addWorker(f, unknownWorker(Runner(mention.s), mention.place(), "another Artisan command is given its command"))
	}
}

// addCommand adds the worker whose runner is words[command]. artisan is the script's index, or -1.
func (r *reader) addCommand(f frame, words []text, artisan, command int) {
	if f.anyBranch && slices.ContainsFunc(words, func(word text) bool { return word.s == "--once" || word.s == "--stop-when-empty" }) {
		f.group.kind = occasionalKind
		f.development = f.development || f.isSingleRun && f.isExperiment
	}
	f = f.behind(words, command)
	w := parseWorker(words, artisan, command)
	w.IsTrial = w.Once && f.anyBranch && f.isSingleRun
	if artisan >= 0 {
		// The processes that the other runners start do not get PHP's options.
		if w.Runner == QueueWork {
			if w.MemoryLimit = phpMemoryFlag(words[:artisan]); w.MemoryLimit.State == Unset {
				w.MemoryLimit = r.memoryLimitOfOwnIni(f, words[:artisan])
			}
		}
		f = f.in(plain(path.Dir(words[artisan].s)))
	}
	r.addWorker(f, w)
}

// behind is the frame of what words start from an index on, given the program that they open with.
func (f frame) behind(words []text, start int) frame {
	if start > 0 && f.grace.Manager != "" && slices.Contains(remoteTools, program(words[0])) {
		return f.throughClient(words[:start])
	}
	f.development = f.development || startedByHand(words)
	return f
}

// findArtisan returns the indexes of the Artisan script and of its command, or -1 for either. They may be anywhere
// among words, since a project may have a wrapper of its own.
func findArtisan(words []text) (artisan, command int) {
	for i, word := range words {
		if program(word) == "artisan" {
			for j := i + 1; j < len(words); j++ {
				if !strings.HasPrefix(words[j].s, "-") && words[j-1].s != "--env" {
					return i, j
				}
			}
			break
		}
		// A variable or a script's own function may stand for `php artisan`.
		if isRunner(word.s) && (i == 0 || word.s != string(Horizon) && words[i-1].hidden()) {
			return -1, i
		}
	}
	return -1, -1
}

func isRunner(name string) bool {
	return slices.Contains(runners, Runner(name))
}

// startedByHand tells a developer's shortcut, such as `docker compose exec app php artisan queue:work`.
func startedByHand(words []text) bool {
	name := program(words[0])
	detached := slices.ContainsFunc(words, func(word text) bool { return detachOption().MatchString(word.s) })
	return slices.Contains(developmentTools, name) || slices.Contains(remoteTools, name) && !detached
}

// throughClient is the frame of a worker that a manager keeps running through `docker exec` or its kin.
// The manager's signal and variables reach only the client.
func (f frame) throughClient(words []text) frame {
	f.grace.Seconds = unknown[int]("its manager stops the container's client, and the signal may not reach the worker", words[0].place())
	f.env, f.partial = environment{}, true
	for i, word := range words[1:] {
		if words[i].s == "-e" || words[i].s == "--env" {
			f.env.assign([]text{word})
		} else if strings.HasPrefix(word.s, "--env=") {
			f.env.assign([]text{word.from(len("--env="))})
		}
	}
	return f
}

func (r *reader) addWorker(f frame, w Worker) {
	r.claimed[w.Place] = true
	f.development = f.development || IsDevelopmentEnvironment(w.Environment.Value) || isOnMac(f.dir)
	hasNone := f.processes.State == Known && f.processes.Value == 0
	if f.inChart && f.group.stage != stageDevelopment && (hasNone || f.development) {
		f.development, f.grace = false, Grace{}
		r.addUnknown(f, w.Runner, w.Place, reasonSwitchedOff)
		return
	}
	if hasNone {
		// Kept as a sighting, so that the files which it leads to are not taken for deployments of their own.
		f.stopped = true
	}
	// An unknown worker stands for the rest of a file that is past its budget.
	if !r.spend(f, stepsPerWorker+len(f.env)) && w.Unknown == "" {
		return
	}
	w.Name, w.Processes, w.Grace, w.Env = f.name, f.processes, f.grace, f.publicEnv()
	if w.Processes.State == Unset {
		w.Processes.Value = 1
	}
	if w.Grace.Manager == "" {
		w.Grace.Seconds = unknown[int]("no process manager for it is in the repository", w.Place)
	}
	if w.MemoryLimit.State == Unset {
		w.MemoryLimit = envSetting(f.env, asPHPSize, memoryLimitVariable)
	}
	r.workers = append(r.workers, sighting[Worker]{w, f})
}
