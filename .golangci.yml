version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - containedctx
    - errchkjson
    - errorlint
    - forcetypeassert
    - gochecknoglobals
    - gochecknoinits
    - gocritic
    - nilerr
    - nilnil
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling # closing what was only read, and printing to a buffered writer
    rules:
      - path: _test\.go
        linters: [gochecknoglobals, forcetypeassert, noctx] # flags; a panic or a hang fails a test anyway
      - path: ^cmd/
        text: \.Run - result 0 # kong fixes the signature
      - path: ^storage/internal/catalog/
        linters: [noctx] # with a context, the driver starts a goroutine for every row

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
