code: STR-050
name: unclosed-fence
severity: WARNING
title: A code fence is never closed
why: The instructions after it become part of the code. A stray fence on the last line is INFO.
remedy: Close it with a line of the same marks, at least as many, and nothing else.
applies_to: [skill, plugin]

check: unclosed_fence

fires: |
  ```sh
  git log

  Group the commits by kind.
quiet: |
  ````markdown
  ```sh
  git log
  ````
