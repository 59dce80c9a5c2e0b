package plainqueue

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/program"
)

// readPromotions finds the moves from a sorted set to a queue, and returns the visits that may read due tasks.
func (r *reader) readPromotions(visits run) []*program.Visit {
	var reads []*program.Visit
	for visit, read := range effects[*command](visits) {
		if read.kind != readsRange {
			continue
		}
		if queueWords.names(read.key, visit.In.Name()) || delayWords.names(read.key, visit.In.Name()) {
			reads = append(reads, visit)
		}
		after := visits[visit.Order:]
		push := after.pushOf(read)
		remove := first(after, func(_ *program.Visit, c *command) bool { return c.kind == removesMembers && c.key == read.key })
		if push == nil || remove == nil {
			continue
		}
		wonRemoval := remove.Order < push.Order && dependsOn(push, remove.Step.Effect)
		isWatched := first(visits[:push.Order], func(_ *program.Visit, c *command) bool { return c.kind == watches }) != nil
		r.addPromotion(&Promotion{
			Read: spotOf(visit), Push: spotOf(push), Remove: spotOf(remove), Key: known(read.key),
			IsExclusive: wonRemoval || isWatched || visits.isBatched(visit) && visits.isBatched(remove) && !visits.isBatched(push) || visits.isExcluded(push),
		})
	}
	return reads
}

// pushOf finds where the members that were read are put on a queue.
func (r run) pushOf(read program.Effect) *program.Visit {
	push := first(r, func(visit *program.Visit, c *command) bool {
		isQueue := c.kind == pushes && !doneWords.names(c.key) && !holdsNoTasks(c.key, visit.In) && !recordWords.names(c.key)
		return isQueue && (slices.Contains(c.given, read) || c.isSpread) && !visit.Within(program.InCatch)
	})
	if push != nil {
		return push
	}
	return first(r, func(_ *program.Visit, a *action) bool {
		return enqueueWords.names(a.name) && slices.Contains(a.given, read)
	})
}

var delayWords = vocabularyOf("delay delayed later due schedule scheduled retry")

func (r *reader) addPromotion(promotion *Promotion) {
	i := slices.IndexFunc(r.model.Promotions, func(p *Promotion) bool { return p.Read.Site == promotion.Read.Site })
	if i < 0 {
		r.model.Promotions = append(r.model.Promotions, promotion)
	} else if promotion.IsExclusive {
		r.model.Promotions[i].IsExclusive = true
	}
}
