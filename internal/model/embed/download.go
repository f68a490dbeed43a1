package embed

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/vidx/vidx/internal/model/encoder"
	"github.com/vidx/vidx/internal/model/hub"
)

// The default model is pinned, so that it gives the same vectors everywhere.
const (
	defaultRevision      = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
	defaultWeightsSHA256 = "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"
	// defaultDigest is its encoder.Config.Digest, by which a copy in another folder is known too.
	defaultDigest = "2ad5120d296339a87a4b41ec8136b4d7ce4f8ff50875a2199b3a04c0e60b0483"
)

// ErrNotDownloaded means that a model's files are not on this machine yet.
var ErrNotDownloaded = errors.New("the model is not downloaded yet")

// Download fetches a model from Hugging Face. It does nothing for a model that
// is on a server, in a folder of the user's, or already in the cache.
func Download(ctx context.Context, m Model, progress func(done, total int)) error {
	repo := hubRepo(m.Name)
	inUsersFolder := m.Dir != "" && m.Dir != repo.Dir()
	if m.URL != "" || inUsersFolder {
		return nil
	}
	// The small files come first, so that a model which vidx cannot run costs no large download.
	if err := repo.Download(ctx, encoder.SettingsFiles(), func(int, int) {}); err != nil {
		return downloadError(m.Name, err)
	}
	if err := encoder.Supported(os.DirFS(repo.Dir())); err != nil {
		return modelError(m.Name, err)
	}
	if err := repo.Download(ctx, []string{encoder.WeightsFile}, progress); err != nil {
		return downloadError(m.Name, err)
	}
	return nil
}

func downloadError(name string, err error) error {
	if errors.Is(err, hub.ErrNotFound) {
		return fmt.Errorf("cannot download %s: %w; correct vidx.model, or set vidx.embedUrl to use a server", name, err)
	}
	return fmt.Errorf("cannot download %s: %w", name, err)
}

// checkDownload makes sure that a model's files in the cache are complete and
// sound. It removes any that are damaged, so that Download fetches them again.
func checkDownload(repo hub.Repo) error {
	damaged, err := repo.DropDamaged(modelFiles())
	if err != nil {
		return modelError(repo.Name, err)
	}
	if len(damaged) > 0 {
		return fmt.Errorf("%w: the cached %s of %s was damaged", ErrNotDownloaded, damaged[0], repo.Name)
	}
	if !isDownloaded(repo) {
		return ErrNotDownloaded
	}
	return nil
}

func isDownloaded(repo hub.Repo) bool {
	return len(repo.Missing(modelFiles())) == 0
}

func hubRepo(name string) hub.Repo {
	repo := hub.Repo{Name: name}
	if name == DefaultModel {
		repo.Revision = defaultRevision
		repo.SHA256 = map[string]string{encoder.WeightsFile: defaultWeightsSHA256}
	}
	return repo
}

// modelFiles lists all the files that a local model may have.
func modelFiles() []string {
	return append(encoder.SettingsFiles(), encoder.WeightsFile)
}
