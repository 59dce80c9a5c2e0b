package effects

import (
	"github.com/queuelint/queuelint/phpscan/laravel/framework"
	"github.com/queuelint/queuelint/phpscan/program"
	"github.com/queuelint/queuelint/phpscan/syntax"
)

// What a Bulk holds.
const (
	FileContents = "a file's contents"
	WholeRequest = "the whole request"
	UploadedFile = "an uploaded file, which PHP refuses to serialise,"
	responseBody = "a response's body"
	sheets       = "a whole spreadsheet"
	sheetRows    = "every row of a spreadsheet"
)

// Bulk is data whose size nothing in the code limits.
type Bulk struct {
	What string
	Site program.Site
}

// Digest implements program.Value.
func (b *Bulk) Digest() program.Digest { return program.DigestOf(b.What) }

// IsAbsorbing implements program.Absorbing.
func (*Bulk) IsAbsorbing() {}

var wholeOfBulk = names("all toArray toJson getContents")

func (b *Bulk) call(_ *Library, c *program.Call) (program.Value, bool) {
	if b.What == sheets && (c.Name.Key == "first" || c.Name.Key == "offsetget") {
		return &Bulk{What: sheetRows, Site: b.Site}, true
	}
	if wholeOfBulk[c.Name.Key] {
		return b, true
	}
	return nil, false
}

var lineReaders = names("fgetcsv fgets feof")

// ReadsFileToEnd reports whether a loop's condition holds for as long as a file has lines.
func ReadsFileToEnd(node syntax.Node) bool {
	loop, ok := node.(*syntax.Loop)
	if !ok {
		return false
	}
	reads := false
	syntax.Walk(loop.Cond, func(node syntax.Node) bool {
		call, isCall := node.(*syntax.Call)
		reads = reads || isCall && lineReaders[call.FunctionName()]
		// A second test may be a cap.
		both, isBinary := node.(*syntax.Binary)
		return !isBinary || both.Op != syntax.OpAnd && both.Op != syntax.OpOr
	})
	return reads
}

// upload is an uploaded file, or a list of them.
type upload struct{}

func (upload) Digest() program.Digest { return program.DigestOf("upload") }

func (upload) call(_ *Library, c *program.Call) (program.Value, bool) {
	if c.Name.Key == "get" || c.Name.Key == "getcontent" {
		return &Bulk{What: FileContents, Site: c.Site}, true
	}
	return nil, false
}

// IsUpload reports whether a value is an uploaded file, by its source or its class.
func IsUpload(v program.Value) bool {
	object, ok := v.(*program.Object)
	return v == upload{} || ok && object.Class.Is(framework.UploadedFile)
}

// document is a PDF that a package's facade renders.
type document struct{}

func (document) Digest() program.Digest { return program.DigestOf("document") }

func (d document) call(_ *Library, c *program.Call) (program.Value, bool) {
	if c.Name.Key == "output" {
		return &Bulk{What: FileContents, Site: c.Site}, true
	}
	return d, true
}

// excelResult is what a call of Laravel Excel's facade returns.
func excelResult(c *program.Call) program.Value {
	switch c.Name.Key {
	case "toarray", "tocollection":
		return &Bulk{What: sheets, Site: c.Site}
	case "raw":
		return &Bulk{What: FileContents, Site: c.Site}
	}
	return nil
}

// workbook is a file that PhpSpreadsheet, FastExcel or League's CSV reader has opened, or one of its sheets.
type workbook struct{}

func (workbook) Digest() program.Digest { return program.DigestOf("workbook") }

func (w workbook) call(_ *Library, c *program.Call) (program.Value, bool) {
	switch c.Name.Key {
	case "getactivesheet", "getsheet", "getsheetbyname", "sheet", "configurecsv", "withoutheaders", "setheaderoffset", "setdelimiter":
		return w, true
	case "toarray", "getrecords":
		return &Bulk{What: sheetRows, Site: c.Site}, true
	case "import":
		// A callback takes the rows one by one, and may keep none.
		if len(c.Args) == 1 {
			return &Bulk{What: sheetRows, Site: c.Site}, true
		}
	}
	return nil, false
}

// response is the answer to an HTTP request.
type response struct {
	// asked is the URL of a GET or a HEAD, and empty for any other request.
	asked string
}

func (r response) Digest() program.Digest { return program.DigestOf("response").Text(r.asked) }

var aboutStatus = names("status getStatusCode ok successful failed notFound clientError")

func (r response) call(_ *Library, c *program.Call) (program.Value, bool) {
	if aboutStatus[c.Name.Key] && r.asked != "" {
		return Probe{URL: r.asked}, true
	}
	switch c.Name.Key {
	case "body", "getbody", "getcontent":
		return &Bulk{What: responseBody, Site: c.Site}, true
	case "throw", "throwif", "throwunless", "throwifservererror", "throwifclienterror", "throwifstatus", "throwunlessstatus", "onerror":
		c.InvokeClosures()
		return r, true
	}
	return nil, false
}
