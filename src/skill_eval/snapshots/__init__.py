"""What is stored of a skill over time: snapshots, regression checks and lifecycles."""
