- id: vidx
  name: update the vidx index
  description: Starts a sync in the background. It needs vidx on PATH.
  entry: vidx hooks run
  language: system
  stages: [post-commit, post-merge, post-checkout, post-rewrite]
  always_run: true
  pass_filenames: false
