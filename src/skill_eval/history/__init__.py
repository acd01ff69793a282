"""How skills change: snapshots, regressions, lifecycles and diffs."""
