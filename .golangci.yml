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
        linters: [gochecknoglobals] # test flags
      - path: ^cmd/
        text: "^exported: " # kong calls these methods; a main package exports nothing

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
