package resolve

// This file finds the files of a checkout by their paths.

import (
	"path"
	"slices"
	"strings"
)

// exists reports whether the checkout has a file.
func (r *Resolver) exists(file string) bool {
	_, found := slices.BinarySearch(r.source.Paths(), file)
	return found
}

// below returns the paths of all files below a folder. The root is ".".
func (r *Resolver) below(folder string) []string {
	paths := r.source.Paths()
	if folder == "." {
		return paths
	}
	first, _ := slices.BinarySearch(paths, folder+"/")
	end, _ := slices.BinarySearch(paths, folder+"0") // "0" is the character after "/".
	return paths[first:end]
}

// inFolder returns the paths of the files with an extension that are right inside a folder.
func (r *Resolver) inFolder(folder, extension string) []string {
	var found []string
	for _, file := range r.below(folder) {
		if strings.HasSuffix(file, extension) && folderOf(file) == folder {
			found = append(found, file)
		}
	}
	return found
}

// endingWith returns the paths whose last parts are the given ones.
func (r *Resolver) endingWith(parts string) []string {
	suffix := "/" + parts
	var found []string
	for _, file := range r.source.Paths() {
		if strings.HasSuffix(file, suffix) || file == parts {
			found = append(found, file)
		}
	}
	return found
}

// folderOf is path.Dir for a path that is known to be clean, which makes it several times faster.
func folderOf(file string) string {
	slash := strings.LastIndexByte(file, '/')
	if slash < 0 {
		return "."
	}
	return file[:slash]
}

// foldersAround returns the folder of a file, and then each folder above it up to the root.
func foldersAround(file string) []string {
	folders := []string{folderOf(file)}
	for last := folders[0]; last != "."; {
		last = folderOf(last)
		folders = append(folders, last)
	}
	return folders
}

// stemOf returns the name of a file without its folder and its extension.
func stemOf(file string) string {
	return strings.TrimSuffix(path.Base(file), path.Ext(file))
}

// closeness counts the folders that two paths start with alike.
func closeness(a, b string) int {
	shared := 0
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			shared++
		}
	}
	return shared
}

// nearest returns those of some paths that are closest to a file.
func nearest(file string, paths []string) []string {
	var best []string
	most := 0
	for _, other := range paths {
		switch shared := closeness(file, other); {
		case shared > most:
			best, most = []string{other}, shared
		case shared == most:
			best = append(best, other)
		}
	}
	return best
}

// hasFolder reports whether the path of some folder ends in the given parts.
func (r *Resolver) hasFolder(parts string) bool {
	found := r.once(step{task: importing, name: parts}, func() meaning {
		isInside := func(file string) bool {
			return strings.HasPrefix(file, parts+"/") || strings.Contains(file, "/"+parts+"/")
		}
		if slices.ContainsFunc(r.source.Paths(), isInside) {
			return anything()
		}
		return nil
	})
	return len(found) > 0
}
