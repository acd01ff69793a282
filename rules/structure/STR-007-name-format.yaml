code: STR-007
name: name-format
severity: WARNING
title: The name has characters that clients refuse
why: A name is lowercase letters, digits and single inner hyphens. Some clients skip others silently.
remedy: Use lowercase letters, digits and single hyphens.

check: name_format

fires: {name: release--notes}
quiet: {name: release-notes-2}
