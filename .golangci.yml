version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - containedctx
    - errchkjson
    - errorlint
    - forcetypeassert
    - funlen
    - gochecknoglobals
    - gochecknoinits
    - gocognit
    - gocritic
    - gocyclo
    - lll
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
    funlen:
      lines: 60
      statements: 40
    gocognit:
      min-complexity: 15
    gocyclo:
      min-complexity: 15
    lll:
      line-length: 120
      tab-width: 4
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling # closing what was only read, and printing to a buffered writer
    rules:
      - path: _test\.go
        linters: [gochecknoglobals, forcetypeassert, noctx] # flags; a panic or a hang fails a test anyway
      - path: _test\.go
        linters: [funlen] # a table of cases is long, and simple
      - path: ^(cmd|api)/
        linters: [lll]
        source: 'help:"' # a struct tag cannot be wrapped, and kong's variables slow every start down
      - path: ^cmd/
        text: \.Run - result 0 # kong fixes the signature
      - path: ^(storage/internal/catalog|internal/model/cache)/
        linters: [noctx] # with a context, the driver starts a goroutine for every row

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
