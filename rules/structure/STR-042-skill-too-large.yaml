code: STR-042
name: skill-too-large
severity: WARNING
title: The skill is too large to upload
why: An upload over the client's limit is refused.
remedy: Remove large files, or fetch them when they are needed.

check: skill_too_large

fires:
  sizes: {assets/demo.mp4: 32000000}
quiet:
  sizes: {assets/demo.mp4: 2000000}
