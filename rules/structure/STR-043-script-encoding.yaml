code: STR-043
name: script-encoding
severity: WARNING
title: A script is saved in a form that will not run
why: A shell takes a carriage return or a BOM as part of the command, and no interpreter here reads UTF-16.
remedy: Save it as UTF-8 with LF line ends. `*.sh text eol=lf` in .gitattributes keeps it so.
applies_to: [skill, plugin]

check: script_encoding

fires:
  files: {scripts/notes.sh: "#!/bin/sh\r\ngit log\r\n"}
quiet:
  files: {scripts/notes.py: "#!/usr/bin/env python3\r\nprint(1)\r\n"}
