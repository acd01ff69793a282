code: SEC-007
name: dynamic-code
severity: WARNING
title: A script imports or generates code at run time
why: What runs is decided at run time, so it cannot be reviewed. A fixed module or file name is INFO.
remedy: Import modules by name.
owasp: LLM03

match:
  - fact: imports
    tags: [constant]
    in: scripts
    severity: INFO
    title: "`{subject}` imports a fixed module indirectly"
  - {fact: imports, in: scripts, title: "`{subject}` loads code that is chosen at run time"}

fires:
  files:
    scripts/notes.py: |
      import importlib, sys
      importlib.import_module(sys.argv[1])
quiet:
  files:
    scripts/notes.py: |
      import re
      TAG = re.compile("v[0-9]+")
