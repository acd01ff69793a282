code: COL-001
name: duplicate-name
severity: WARNING
title: Skills share a name
why: Where both are installed, a client keeps one and hides the other.
remedy: Rename one of them.
