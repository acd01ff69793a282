code: STR-017
name: missing-shebang
severity: INFO
title: A script has no shebang line
why: Without one, an agent has to guess the interpreter. Python modules that are only imported need none.
remedy: Start it with a line such as `#!/usr/bin/env python3`.

check: missing_shebang

fires:
  files: {scripts/notes.sh: git log}
quiet:
  files: {scripts/helpers.py: "def title(tag):\n    return tag"}
