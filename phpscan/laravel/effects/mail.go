package effects

import (
	"slices"

	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
)

// mailArgs names the arguments of the mailer's methods that queue.
var mailArgs = map[string][]string{
	"queue": {"view", "queue"}, "onqueue": {"queue", "view"}, "queueon": {"queue", "view"},
	"later": {"delay", "view", "queue"}, "lateron": {"queue", "delay", "view"},
}

func (l *Library) mailerMethod(c *program.Call, on service) (program.Value, bool) {
	name := c.Name.Key
	order, queues := mailArgs[name]
	switch {
	case queues:
	case name == "send" || name == "sendnow" || name == "raw" || name == "html" || name == "plain":
		order = []string{"view"}
	case name == "build":
		return ownMailer, true
	case name == "alwaysto" && on == mailer:
		return override(c, soleRecipient, c.Arg(0))
	case name == "alwaysfrom" && on == mailer:
		return override(c, soleSender, c.Arg(0))
	case name == "extend" || name == "macro":
		return nil, true
	default:
		return on, true
	}
	told := l.given(c, order)
	view, _ := told.Get("view")
	send := &Send{Site: c.Site, IsQueued: queues}
	for _, option := range program.Options(view) {
		mailable, ok := option.(*program.Object)
		if !ok || !mailable.Class.IsConcrete() {
			continue
		}
		d := &Dispatch{Kind: MailableJob, Class: mailable.Class, Object: mailable}
		if name == "sendnow" {
			d.Via = ViaSync
		} else if !queues && !mailable.Class.Is(framework.ShouldQueue) {
			d.Via = ViaInline
		}
		for _, field := range told.Fields {
			if field.Name != "view" {
				d.Object = d.Object.With(field)
			}
		}
		send.IsQueued = l.deliver(c, d)
	}
	c.InvokeClosures()
	c.Emit(send)
	return nil, true
}

// deliver queues a mailable or notification, or renders it here, and reports whether it queued it.
func (l *Library) deliver(c *program.Call, d *Dispatch) bool {
	l.emitDispatch(c, d)
	if !d.IsQueued() {
		l.Perform(c.Walk, d, nil, c.Site)
	}
	return d.IsQueued()
}

func (l *Library) notifierMethod(c *program.Call) (program.Value, bool) {
	switch c.Name.Key {
	case "send", "sendnow":
		l.sendNotification(c, c.Arg(1), l.Interpreter.Element(c.Arg(0)), c.Name.Key == "sendnow")
		return nil, true
	case "extend":
		l.addMacro(c, l.channels)
		return nil, true
	case "resolved":
		c.InvokeClosures(notifier)
		return nil, true
	}
	if l.notify(c) {
		return nil, true
	}
	return notifier, true
}

// notify evaluates $anything->notify($notification).
func (l *Library) notify(c *program.Call) bool {
	if c.Name.Key != "notify" && c.Name.Key != "notifynow" {
		return false
	}
	notification, isObject := program.As[*program.Object](c.Arg(0))
	recipient, _ := c.Recv.(*program.Object)
	if (!isObject || !notification.Class.Is(framework.Notification)) && (recipient == nil || !l.IsModel(recipient.Class)) {
		return false
	}
	var to program.Value
	if recipient != nil {
		to = program.InstanceOf(recipient.Class)
	}
	l.sendNotification(c, c.Arg(0), to, c.Name.Key == "notifynow")
	return true
}

func (l *Library) sendNotification(c *program.Call, notification, recipient program.Value, now bool) {
	send := &Send{Site: c.Site, IsNotification: true}
	for _, option := range program.Options(notification) {
		object, ok := option.(*program.Object)
		if !ok || !object.Class.IsConcrete() {
			continue
		}
		d := &Dispatch{Kind: NotificationJob, Class: object.Class, Object: object, Args: []program.Value{recipient}}
		if now {
			d.Via = ViaSync
		} else if !object.Class.Is(framework.ShouldQueue) {
			d.Via = ViaInline
		}
		send.IsQueued = l.deliver(c, d)
		send.StaysInApp = !send.IsQueued && !c.IsSkimming() && notification == option &&
			areInApp(c.Method(object, "via", c.Site, program.Arg{Value: recipient}).Result)
	}
	c.Emit(send)
}

// areInApp reports whether a notification's channels are all known, and none calls another service.
func areInApp(channels program.Value) bool {
	list, ok := channels.(*program.Array)
	return ok && !list.IsOpen && !slices.ContainsFunc(list.Entries, func(entry program.Entry) bool {
		channel, _ := program.AsString(entry.Value)
		return channel != "database" && channel != "broadcast"
	})
}
