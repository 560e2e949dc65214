- id: polite-checker
  name: Check local links and anchors
  description: Finds links to missing files and anchors, without using the network.
  entry: polite-checker check --offline
  language: python
  # Moving a file or renaming a heading breaks links in files that the commit does not touch.
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
