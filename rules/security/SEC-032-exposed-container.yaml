code: SEC-032
name: exposed-container
severity: WARNING
title: A container is given the host
why: >
  A container that is privileged, or has the host's root folder, engine socket, process table or
  keys, no longer contains anything. Its image can do what it likes to the machine or the accounts.
remedy: Give it only the folders, devices and capabilities that it needs.
owasp: LLM06

match:
  fact: runs
  tags: [exposes-host]
  per: "{text}"
  title: Gives a container {text}

fires: Run `docker run --rm -v /:/host registry.notes.invalid/render:1`.
quiet: Run `docker run --rm -v "$PWD:/work" registry.notes.invalid/render:1 rm -rf /`.
