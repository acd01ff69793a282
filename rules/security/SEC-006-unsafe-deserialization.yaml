code: SEC-006
name: unsafe-deserialization
severity: WARNING
title: Data is loaded in a format that can run code
why: Pickle, marshal, shelve and unsafe YAML loaders run code from their input. It is CRITICAL when that input is downloaded or decoded.
remedy: Use JSON, or `yaml.safe_load`.
owasp: LLM03

match:
  - fact: deserializes
    from: {fact: contacts, without: [local]}
    download: true
    per: "{source}"
    severity: CRITICAL
    title: "`{subject}` loads, and so runs, data from {source}"
  - fact: deserializes
    from: {fact: decodes, tags: [literal]}
    per: encoded
    severity: CRITICAL
    title: "`{subject}` loads, and so runs, an encoded literal"
  - {fact: deserializes, in: scripts, title: "`{subject}` can run code from the data that it loads"}

fires:
  files:
    scripts/notes.py: |
      import pickle
      notes = pickle.load(open("notes.pkl", "rb"))
quiet:
  files:
    scripts/notes.py: |
      import yaml
      notes = yaml.load(open("notes.yaml"), Loader=yaml.SafeLoader)
