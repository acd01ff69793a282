"""The web workbench and the leaderboard. Only `web/` needs the `server` extra."""
