"""The model APIs that the built-in agent calls. Only the two `_api` modules import an SDK."""
