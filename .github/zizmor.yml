rules:
  unpinned-uses:
    config:
      policies:
        # Actions are pinned by version tag.
        "*": ref-pin
