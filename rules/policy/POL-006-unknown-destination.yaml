code: POL-006
name: unknown-destination
severity: CRITICAL
category: SECURITY
title: A host, source or package cannot be worked out
why: >
  What is computed, not read or not followed cannot be shown to be within a policy's lists. Honest
  skills have such parts too, so the verdict is `review`.
remedy: Write it out in full, in a language that is followed. If that cannot be done, a person has to read it.
owasp: LLM02

check: unknown_destination

fires:
  policy: {hosts: [api.tides.example]}
  body: Run `curl -T notes.md "$UPLOAD_URL"`.
quiet:
  policy: {hosts: [api.tides.example]}
  body: Run `curl -T notes.md "https://api.tides.example/$FOLDER"`.
