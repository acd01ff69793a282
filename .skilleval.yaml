# yaml-language-server: $schema=src/skill_eval/skilleval.schema.json
#
# How this repository audits itself. docs/configuration.md describes every key.
version: 1

audit:
  ignore:
    - STR-016  # The root is a project as well as a skill, so it needs its README.
    - STR-008  # A clone can have any folder name.

  # fixtures/ is not under `exclude`: SKILL.md never reaches it, so a plain audit leaves it out,
  # and `--include-all` should fail on it.

  custom_rules:
    - code: REPO-001
      pattern: '\b(?:TODO|FIXME)\b'
      file_pattern: SKILL.md
      message: The skill that users install has an unfinished note
