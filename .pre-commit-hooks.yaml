# Hooks for pre-commit; docs/install.md shows how to use them.
#
# They take no file names and run on every commit. A helper, a golden, lab.json or any other file can change a
# probe's result, and pre-commit does not name a file that was deleted.
- id: labrun-check
  name: labrun check
  description: Compares every probe's output with its golden.
  entry: labrun check
  language: system
  pass_filenames: false
  always_run: true

- id: labrun-record
  name: labrun record --check
  description: Fails if an article quotes what is no longer true.
  entry: labrun record --check
  language: system
  pass_filenames: false
  always_run: true
