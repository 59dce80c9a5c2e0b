package naming

import "github.com/queuelint/queuelint/internal/lazy"

var (
	copyMark   = lazy.Regexp(`(?i)(?:(?: -)? copy(?: \d+| \(\d+\))?| \(\d+\))(\.\w+)?$`)
	backupMark = lazy.Regexp(`(?i)[._-](?:bak|old|orig)(\.\w+)?$`)
)

// WithoutCopyMark turns a file manager's "a copy.php" or "a (1).php" into "a.php". Other paths stay as they are.
func WithoutCopyMark(path string) string { return copyMark().ReplaceAllString(path, "$1") }

// WithoutBackupMark does the same for "Dockerfile.bak" and "compose-old.yml".
func WithoutBackupMark(path string) string { return backupMark().ReplaceAllString(path, "$1") }
