package embed

import (
	"cmp"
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
	_, isCached := cachedRepo(m)
	inUsersFolder := m.Dir != "" && !isCached
	if m.URL != "" || inUsersFolder {
		return nil
	}
	repo := hubRepo(m.Name)
	err := repo.Check(modelFiles())
	if err == nil {
		err = download(ctx, repo, progress)
	}
	if !errors.Is(err, hub.ErrDamaged) {
		return err
	}
	// The damaged file may be another program's, so it stays.
	if copyErr := download(ctx, repo.OwnCopy(), progress); copyErr != nil {
		return fmt.Errorf("%w; %s, or let vidx download its own copy: %w", err, repairAdvice(repo), copyErr)
	}
	return nil
}

func download(ctx context.Context, repo hub.Repo, progress func(done, total int)) error {
	// The small files come first, so that a model which vidx cannot run costs no large download.
	if err := repo.Download(ctx, encoder.SettingsFiles(), func(int, int) {}); err != nil {
		return downloadError(repo.Name, err)
	}
	if err := encoder.Supported(os.DirFS(repo.Dir())); err != nil {
		return cachedModelError(repo, err)
	}
	if err := repo.Download(ctx, []string{encoder.WeightsFile}, progress); err != nil {
		return downloadError(repo.Name, err)
	}
	return nil
}

func downloadError(name string, err error) error {
	if errors.Is(err, hub.ErrNotFound) {
		return fmt.Errorf("cannot download %s: %w; correct vidx.model, or set vidx.embedUrl to use a server", name, err)
	}
	return fmt.Errorf("cannot download %s: %w", name, err)
}

// cachedModelError is modelError for files in the cache, where one that has no checksum may be damaged unnoticed.
func cachedModelError(repo hub.Repo, err error) error {
	err = modelError(repo.Name, err)
	if errors.Is(err, encoder.ErrUnsupported) {
		return err
	}
	return fmt.Errorf("%w; if that file in %s is damaged, %s", err, repo.Dir(), repairAdvice(repo))
}

// repairAdvice says how to have Hugging Face's own client replace a model's files.
func repairAdvice(repo hub.Repo) string {
	return fmt.Sprintf(`run "hf download --force-download --revision %s %s"`, cmp.Or(repo.Revision, "main"), repo.Name)
}

// checkDownload makes sure that a model's files in the cache are complete and sound.
func checkDownload(repo hub.Repo) error {
	err := repo.Check(modelFiles())
	if errors.Is(err, hub.ErrDamaged) {
		return fmt.Errorf("%w: %w", ErrNotDownloaded, err)
	}
	if err != nil {
		return modelError(repo.Name, err)
	}
	if !isDownloaded(repo) {
		return ErrNotDownloaded
	}
	return nil
}

func isDownloaded(repo hub.Repo) bool {
	return len(repo.Missing(modelFiles())) == 0
}

// copiesOf returns where a model may have been downloaded to. vidx's own copy
// comes first, because there is one only if the other was damaged.
func copiesOf(name string) []hub.Repo {
	repo := hubRepo(name)
	return []hub.Repo{repo.OwnCopy(), repo}
}

// cachedRepo returns the copy of a model that its Dir belongs to, and false if that is any other folder.
func cachedRepo(m Model) (hub.Repo, bool) {
	for _, repo := range copiesOf(m.Name) {
		if repo.Dir() == m.Dir {
			return repo, true
		}
	}
	return hub.Repo{}, false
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
