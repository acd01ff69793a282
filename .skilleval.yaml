# yaml-language-server: $schema=docs/skilleval.schema.json
#
# How this repository audits itself. docs/configuration.md describes every key.
version: 1

audit:
  # A skill here should grade A.
  min_score: 90

  ignore:
    # The root is both a project and a skill, so it needs its README, and a clone can have any name.
    - STR-016
    - STR-008
