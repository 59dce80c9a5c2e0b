package effects

import "github.com/queuelint/queuelint/phpscan/program"

// ForRequests is Fork for the code that hands jobs over, which unlike a worker has somebody signed in.
func (l *Library) ForRequests() *Library {
	fork := l.Fork()
	if model := fork.userModel(); model != nil {
		fork.signedIn = program.InstanceOf(model)
	}
	return fork
}

// userModel returns the model of every guard, or nil if they differ: a route's middleware then picks the guard.
func (l *Library) userModel() *program.Class {
	name := `App\Models\User`
	providers := l.settings.Get("auth.providers")
	keys, _ := providers.Keys()
	for i, key := range keys {
		model, _ := providers.Key(key).Key("model").Text("")
		if i > 0 && model != name {
			return nil
		}
		name = model
	}
	if class := l.program.Named(name); class.IsConcrete() && l.IsModel(class) {
		return class
	}
	return nil
}
