package embed

// A local model's files are compiled once into an image, which a later process
// only has to map into memory. Images are kept in Hugging Face's folder for
// derived assets. An image's name is a hash of the paths, sizes and modification
// times of the model's files, so files that have changed get a new image.

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/google/renameio/v2"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/disk/mapped"
	"github.com/vidx/vidx/internal/model/encoder"
	"github.com/vidx/vidx/internal/model/hub"
)

// Prepare reads a local model's files, and compiles them if that has not been
// done. It returns the model with its Dir, Image and Identity filled in. If it
// had the identity of a variant, it keeps that. Any other model is returned as it is.
func Prepare(m Model) (Model, error) {
	if m.URL != "" || m.Name == NoModel {
		return m, nil
	}
	if m.Dir != "" {
		return prepareFrom(m, m.Dir)
	}
	err := ErrNotDownloaded
	for _, repo := range copiesOf(m.Name) {
		if !isDownloaded(repo) {
			continue
		}
		var prepared Model
		prepared, err = prepareFrom(m, repo.Dir())
		if !errors.Is(err, ErrNotDownloaded) {
			return prepared, err
		}
	}
	return m, err
}

func prepareFrom(m Model, dir string) (Model, error) {
	prepared := m
	prepared.Dir = dir
	prepared.Image = imagePath(dir)

	embedder, err := loadLocal(prepared)
	if err != nil {
		return m, err
	}
	noteUse(prepared.Image)
	prepared.Identity = embedder.identity
	return prepared.Keeping(m.Identity), embedder.Close()
}

// imagePath returns where the image of the model in dir belongs, as its files are now.
func imagePath(dir string) string {
	key := fmt.Appendln(nil, encoder.ImageVersion, dir)
	for _, file := range modelFiles() {
		info, err := os.Stat(filepath.Join(dir, file))
		if err != nil {
			continue // most of the files are optional
		}
		key = fmt.Appendln(key, file, info.Size(), info.ModTime().UnixNano())
	}
	name := fmt.Sprintf("%.12x.model", chunk.Sum(string(key)))
	return filepath.Join(hub.OwnDir(), name)
}

// hasImageName reports whether a path ends in a name that imagePath gives, or that saveImage uses while it writes.
func hasImageName(path string) bool {
	return regexp.MustCompile(`^([0-9a-f]{24}\.model|\.[0-9a-f]{24}\.model\d+)$`).MatchString(filepath.Base(path))
}

// loadLocal returns an embedder that uses the model's image. If the image is
// missing or cannot be opened, it compiles the model's files again.
func loadLocal(m Model) (*localEmbedder, error) {
	model, file, err := mapImage(m.Image)
	if err == nil {
		return newLocalEmbedder(m, model, file), nil
	}
	model, err = compile(m)
	if err != nil {
		return nil, err
	}
	return newLocalEmbedder(m, model, nil), nil
}

// mapImage returns the model in an image file, which is usable until the file is closed.
func mapImage(path string) (*encoder.Model, mapped.File, error) {
	file, err := mapped.Open(path)
	if err != nil {
		return nil, nil, err
	}
	model, err := encoder.Open(file)
	if err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return model, file, nil
}

// compile returns the model in m.Dir, and saves its image for other processes.
func compile(m Model) (*encoder.Model, error) {
	repo, isCached := cachedRepo(m)
	if isCached {
		if err := checkDownload(repo); err != nil {
			return nil, err
		}
	}
	if _, err := os.Stat(m.Dir); err != nil {
		return nil, modelError(m.Name, err)
	}
	image, err := encoder.Compile(os.DirFS(m.Dir))
	if err != nil && isCached {
		return nil, cachedModelError(repo, err)
	}
	if err != nil {
		return nil, modelError(m.Name, err)
	}
	// The file only saves time. Where it cannot be written, each process compiles the model for itself.
	_ = saveImage(m.Image, image)

	model, err := encoder.Open(image)
	if err != nil {
		return nil, modelError(m.Name, err)
	}
	return model, nil
}

func saveImage(path string, image []byte) error {
	// The path may come from an index that was copied here from elsewhere.
	if !hasImageName(path) {
		return fmt.Errorf("%s is not the name of a compiled model", path)
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return renameio.WriteFile(path, image, 0o666, renameio.WithTempDir(dir))
}

// verifyImage checks the whole of a model's image. If that is damaged, it
// removes the file at path, so that the next use of the model compiles it again.
func verifyImage(model *encoder.Model, path string) error {
	damage := model.Verify()
	if damage == nil {
		return nil
	}
	err := os.Remove(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w, and cannot be removed: %w", damage, err)
	}
	return fmt.Errorf("%w, and will be compiled again", damage)
}

// modelError names the model that err is about, and the way out if vidx cannot run it.
func modelError(name string, err error) error {
	if errors.Is(err, encoder.ErrUnsupported) {
		return fmt.Errorf("%s: %w; serve it with Ollama or the like, and set vidx.embedUrl", name, err)
	}
	return fmt.Errorf("model %s: %w", name, err)
}
