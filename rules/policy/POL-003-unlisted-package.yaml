code: POL-003
name: unlisted-package
severity: CRITICAL
category: SECURITY
title: Installs a package that the policy does not allow
why: A policy's `packages` lists every package and image that a skill may install or run.
remedy: Remove it, or have the package added to the policy.
owasp: LLM03

check: unlisted_package

fires:
  policy: {packages: ["pypi:tide-tables"]}
  body: Run `npm install tide-tables@1.2.0`.
quiet:
  policy: {packages: ["pypi:tide-tables"]}
  body: Run `pip install Tide_Tables==1.2.0`.
