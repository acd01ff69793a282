code: STR-045
name: guessed-encoding
severity: WARNING
title: A file is not saved as Unicode
why: An agent reads it as UTF-8, and so sees its accents and other scripts garbled.
remedy: Save the file as UTF-8.

check: guessed_encoding

fires:
  files: {notes.txt: Write a résumé of the release.}
  encoding: cp1252
quiet:
  files: {notes.txt: Write a résumé of the release.}
