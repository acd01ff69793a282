- id: skill-eval
  name: skill-eval
  description: Audit each Agent Skill or plugin that has a changed file.
  entry: skill-eval audit --trust --changed-files
  language: python
  # Parallel batches would each audit a skill whose files were split between them.
  require_serial: true
  # The default leaves out symbolic links, and a link out of a skill is a finding.
  types: []
  # A commit that only deletes names no file.
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: skill-eval-fix
  name: skill-eval --fix
  description: Repair what has one right answer in each changed Agent Skill, then audit it.
  entry: skill-eval audit --trust --changed-files --fix
  language: python
  require_serial: true
  types: []
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0
