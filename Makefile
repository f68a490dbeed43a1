VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
COMMIT ?= $(shell git rev-parse --short=10 HEAD 2>/dev/null)
LDFLAGS_GO = -s -w -X main.version=$(VERSION) -X main.commit=$(COMMIT)
ZIG ?= $(shell command -v zig || echo python3 -m ziglang)
FUZZTIME ?= 30s

# The binary is stripped, so the compilers need not describe it for a debugger. Nor need gcc remember which macro each
# entry of a grammar's tables came from. The tests use the same flags, so that nothing is compiled twice.
export GOFLAGS += -trimpath -buildvcs=false -gcflags=all=-dwarf=false
UNTRACKED_MACROS := $(shell $$(go env CC) -ftrack-macro-expansion=0 -E - </dev/null >/dev/null 2>&1 && echo yes)
export CGO_CFLAGS ?= -O2 $(if $(UNTRACKED_MACROS),-ftrack-macro-expansion=0)

DIST = VERSION='$(VERSION)' LDFLAGS_GO='$(LDFLAGS_GO)' ZIG='$(ZIG)' .ci/dist

# install, bench and dist are also folders.
.PHONY: build install test fuzz bench dist dist-all flags

build:
	go build -ldflags '$(LDFLAGS_GO)' -o bin/vidx ./cmd/vidx

install:
	go install -ldflags '$(LDFLAGS_GO)' ./cmd/vidx

# After eval "$(make flags)", plain go commands share their cache with these targets.
flags:
	@echo "export GOFLAGS='$(GOFLAGS)' CGO_CFLAGS='$(CGO_CFLAGS)'"

# The end-to-end tests build their own binary, of which Go's test cache knows nothing.
test:
	go test -count=1 -timeout=60m -parallel=4 $(TESTFLAGS) ./...
	@[ -n "$$VIDX_TEST_POSTGRES" ] || echo 'The PostgreSQL tests were skipped: VIDX_TEST_POSTGRES names no server.'

fuzz:
	@set -e; for package in $$(go list ./...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 5s $$package; \
		done; \
	done

bench:
	go run ./bench $(BENCHFLAGS)

dist:
	$(DIST) host

dist-all:
	$(DIST) linux-amd64 linux-arm64 darwin-amd64 darwin-arm64
