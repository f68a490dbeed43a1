package indexdir

import "golang.org/x/sys/unix"

// isOnOwnDisk reports whether a folder is on a file system that only one kernel can mount. One that is not known to be
// such, as anything behind FUSE, is taken to be shared.
func isOnOwnDisk(folder string) bool {
	const zfs, ntfs3 = 0x2fc12fc1, 0x7366746e
	var stat unix.Statfs_t
	if unix.Statfs(folder, &stat) != nil {
		return false
	}
	switch uint32(stat.Type) {
	case unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC, zfs,
		unix.BCACHEFS_SUPER_MAGIC, unix.OVERLAYFS_SUPER_MAGIC, unix.TMPFS_MAGIC, unix.ECRYPTFS_SUPER_MAGIC,
		unix.SQUASHFS_MAGIC, unix.EXFAT_SUPER_MAGIC, unix.MSDOS_SUPER_MAGIC, ntfs3:
		return true
	}
	return false
}
