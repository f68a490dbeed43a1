VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
COMMIT ?= $(shell git rev-parse --short=10 HEAD 2>/dev/null)
FLAGS = -trimpath -buildvcs=false -ldflags '-s -w -X main.version=$(VERSION) -X main.commit=$(COMMIT)'
PACKAGE = vidx-$(VERSION)-$(shell go env GOOS)-$(shell go env GOARCH)
FUZZTIME ?= 30s

# install, bench and dist are also folders.
.PHONY: build install test fuzz bench dist

build:
	go build $(FLAGS) -o bin/vidx ./cmd/vidx

install:
	go install $(FLAGS) ./cmd/vidx

# The end-to-end tests build their own binary, of which Go's test cache knows nothing.
test:
	go test -count=1 -timeout=60m -parallel=4 $(TESTFLAGS) ./...
	@[ -n "$$VIDX_TEST_POSTGRES" ] || echo 'The PostgreSQL tests were skipped: VIDX_TEST_POSTGRES names no server.'

fuzz:
	@set -e; for package in $$(go list ./...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) $$package; \
		done; \
	done

bench:
	go run ./bench $(BENCHFLAGS)

dist: build
	rm -rf dist
	mkdir -p dist/$(PACKAGE)/completions
	cp -R bin/vidx README.md docs dist/$(PACKAGE)
	bin/vidx completion bash >dist/$(PACKAGE)/completions/vidx.bash
	bin/vidx completion zsh >dist/$(PACKAGE)/completions/_vidx
	bin/vidx completion fish >dist/$(PACKAGE)/completions/vidx.fish
	tar -czf dist/$(PACKAGE).tar.gz -C dist $(PACKAGE)
	rm -r dist/$(PACKAGE)
	cd dist && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) *.tar.gz >SHA256SUMS
