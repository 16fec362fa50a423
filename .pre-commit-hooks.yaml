# Hooks for pre-commit, which run the gfc on PATH. They take no file names: gfc reads any file that is named, even
# another program's or an excluded one, and a removed module or voice file can break sources that have not changed.
- id: gfc-check
  name: gfc check
  description: Finds mistakes in the game's sources.
  entry: gfc check
  language: system
  pass_filenames: false
  always_run: true

- id: gfc-fmt
  name: gfc fmt
  description: Formats the game's sources.
  entry: gfc fmt
  language: system
  pass_filenames: false
  always_run: true
