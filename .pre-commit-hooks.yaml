- id: cutidy
  name: cutidy
  description: Finds mistakes in the CUDA host code of the files that are being committed.
  entry: integrations/pre-commit/hook
  language: script
  files: \.(cu|cuh|c|cc|cpp|cxx|h|hh|hpp|hxx)$
  # One run follows calls between the files, and uses every core.
  require_serial: true

- id: cutidy-changed-lines
  name: cutidy, on changed lines
  description: Lints the whole project, and reports only on the lines that are being committed.
  entry: integrations/pre-commit/hook --changed-since=HEAD
  language: script
  files: \.(cu|cuh|c|cc|cpp|cxx|h|hh|hpp|hxx)$
  pass_filenames: false
