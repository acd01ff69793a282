code: STR-013
name: metadata-not-mapping
severity: WARNING
title: "`metadata` is not a mapping"
why: Clients expect keys and values here, and strict ones skip the skill otherwise.
remedy: "Write indented `key: value` lines under `metadata:`."

check: metadata_not_mapping

fires: {frontmatter: "metadata: [notes]"}
quiet: {frontmatter: "metadata: '{\"team\": \"docs\"}'"}
