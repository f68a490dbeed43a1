- id: vidx
  name: update the vidx index
  description: Starts a sync in the background. It needs vidx on PATH.
  entry: vidx hooks run
  language: system
  stages: [post-commit, post-merge, post-checkout, post-rewrite]
  always_run: true
  pass_filenames: false
- id: vidx-check
  name: check what the commit breaks
  description: Fails if the staged change certainly breaks a use, a call or an interface. It needs vidx on PATH.
  entry: vidx check --staged
  language: system
  stages: [pre-commit]
  always_run: true
  pass_filenames: false
