package indexdir

import "golang.org/x/sys/unix"

// isOnOwnDisk reports whether a folder is on a file system that only one kernel can mount.
func isOnOwnDisk(folder string) bool {
	var stat unix.Statfs_t
	if unix.Statfs(folder, &stat) != nil {
		return false
	}
	kind := unix.ByteSliceToString(stat.Fstypename[:])
	return kind == "apfs" || kind == "hfs" || kind == "exfat" || kind == "msdos"
}
