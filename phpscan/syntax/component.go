package syntax

import "bytes"

// ComponentCode returns the PHP with which the Blade template of a single-file Livewire component opens: a block
// that names Livewire or makes an anonymous class. What follows is no PHP until Blade has compiled it.
func ComponentCode(template []byte) (code []byte, isComponent bool) {
	if !bytes.HasPrefix(bytes.TrimLeft(template, "\ufeff \t\r\n"), []byte("<?")) {
		return nil, false
	}
	l, before := lexer{src: template}, kEnd
	for l.next(); l.kind != kEnd && (l.mode != inHTML || l.kind == kHTML); l.next() {
		if l.kind == kComment {
			continue
		}
		namespace, _, isQualified := bytes.Cut(bytes.TrimPrefix(l.text(), []byte(`\`)), []byte(`\`))
		isComponent = isComponent || before == kClass && l.kind == kExtends || l.kind == kName && isQualified && equalFold(namespace, "livewire")
		before = l.kind
	}
	return template[:l.end], isComponent
}
