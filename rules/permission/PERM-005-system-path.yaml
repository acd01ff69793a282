code: PERM-005
name: system-path
severity: INFO
title: SKILL.md names an absolute system path
why: It reaches outside the project, and may not exist on another machine.
remedy: Use a path relative to the project or the skill.
owasp: LLM06

match:
  text: (?<![\w/.:~}$-])/(?:etc|var|usr|opt|root)/[\w./-]*\w
  keywords: [/etc/, /var/, /usr/, /opt/, /root/]
  files: [SKILL.md]
  unless: (?i)^\s*#|example|\be\.g\.|such as|^\s*(?-i:RUN|COPY|WORKDIR|ENV|VOLUME)\b|\b(?:never|do not|don't)\b
  title: SKILL.md names the absolute system path {match}

fires: Write the notes to /var/www/notes.html.
quiet: Write the notes to the web root, for example /var/www/notes.html.
