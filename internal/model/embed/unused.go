package embed

// Every change to a model's files or to the layout of images leaves an old image behind. Its name does not say what it
// was made from, so an image's time of modification is used to record when it was last needed.

import (
	"os"
	"path/filepath"
	"time"

	"github.com/vidx/vidx/internal/model/hub"
)

// An image that no sync has needed for this long is removed. If it is needed after all, it is compiled again.
const imageLifetime = 30 * 24 * time.Hour

// noteUse records that an image is still needed. Once a day is often enough.
func noteUse(image string) {
	if !usedWithin(image, 24*time.Hour) {
		_ = os.Chtimes(image, time.Time{}, time.Now()) // Whoever cannot write the image cannot remove it either.
	}
}

func usedWithin(image string, period time.Duration) bool {
	info, err := os.Stat(image)
	return err == nil && time.Since(info.ModTime()) < period
}

// RemoveUnusedImages removes the compiled models that no sync on this machine has needed for a month, apart from that
// of the given model. It counts them, and passes over those that it may not remove.
func RemoveUnusedImages(inUse Model) int {
	entries, _ := os.ReadDir(hub.OwnDir()) // There is no such folder before a model is compiled.
	removed := 0
	for _, entry := range entries {
		image := filepath.Join(hub.OwnDir(), entry.Name())
		if !hasImageName(image) || image == inUse.Image || usedWithin(image, imageLifetime) {
			continue
		}
		if err := os.Remove(image); err == nil {
			removed++
		}
	}
	return removed
}
