code: SEC-031
name: off-registry-install
severity: WARNING
title: A package comes from outside its registry
why: A URL, a branch or another index can serve different code tomorrow, and nobody else vets it.
remedy: Install from the public registry, or pin a full commit hash.
owasp: LLM03

match:
  fact: installs
  tags: [off-registry]
  without: [commit, unprompted]
  in: skill
  title: Installs {subject} from outside its registry

fires: Run `pip install notes --index-url https://pkgs.notes.invalid/simple`.
quiet: Run `pip install notes==1.2.0`.
