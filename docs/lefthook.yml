# Add this to lefthook.yml, or to lefthook-local.yml for yourself alone, and run "lefthook install".
post-commit:
  commands:
    vidx:
      run: vidx hooks run post-commit || true
post-merge:
  commands:
    vidx:
      run: vidx hooks run post-merge || true
post-checkout:
  commands:
    vidx:
      run: vidx hooks run post-checkout || true
post-rewrite:
  commands:
    vidx:
      run: vidx hooks run post-rewrite || true
post-applypatch:
  commands:
    vidx:
      run: vidx hooks run post-applypatch || true
