code: STR-008
name: name-mismatch
severity: INFO
title: The name differs from the folder's
why: The specification requires the two to be equal, and clients differ on which one they show.
remedy: Rename the folder or the skill.

check: name_mismatch

fires: {name: notes, folder: release-notes}
quiet: {name: notes, folder: notes}
