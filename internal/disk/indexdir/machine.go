package indexdir

// This file gives each machine an index of its own. A laptop and its dev container, or two NFS clients, may share one
// .git. They share neither memory nor, always, locks, and a catalog that both of them wrote would be destroyed.
//
// The first machine to use an index names itself in the file "owner". Any other uses machines/NAME below it.
//
// A machine that has the folder on a disk of its own has the empty name. There can be only one such, so a repository
// keeps its index when it is copied, when its host is renamed, and in a container that shares the host's kernel.

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	ownerFile      = "owner"
	machinesFolder = "machines"
)

// ForThisMachine returns the index at a path or, if that is another machine's, the one that this machine uses instead.
func ForThisMachine(path string) Dir { return forMachine(path, machineName(filepath.Dir(path))) }

func forMachine(path, name string) Dir {
	owner, err := os.ReadFile(filepath.Join(path, ownerFile))
	switch {
	case err != nil:
		return Dir{path: path, unclaimed: &name}
	case string(owner) == name:
		return At(path)
	case name == "":
		return At(filepath.Join(path, machinesFolder, "local"))
	default:
		return At(filepath.Join(path, machinesFolder, name))
	}
}

// machineName returns what this machine is called for an index in a folder.
func machineName(folder string) string {
	if isOnOwnDisk(folder) {
		return ""
	}
	// Either alone is not enough: containers of one image share the id, and many machines are called "localhost".
	host, _ := os.Hostname()
	id, _ := os.ReadFile("/etc/machine-id")
	return fmt.Sprintf("%.6x", sha256.Sum256(append(id, host...)))
}

// Claim makes this machine the owner of a folder that has none. It comes before any use of the catalog, and fails if
// another machine has been quicker. A process that cannot record the claim cannot write the catalog either.
func (d Dir) Claim() error {
	if d.unclaimed == nil {
		return nil
	}
	file, err := os.OpenFile(d.Path(ownerFile), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) && forMachine(d.path, *d.unclaimed).path != d.path {
		return fmt.Errorf("another machine has just taken %s; run the command again to get another index", d.path)
	}
	if err != nil {
		return nil //nolint:nilerr // The claim is there already, or the folder is read-only.
	}
	_, err = file.WriteString(*d.unclaimed)
	return errors.Join(err, file.Close())
}
