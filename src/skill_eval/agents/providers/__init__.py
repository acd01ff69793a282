"""The model APIs that the built-in agent calls. Only the `_api` modules import an SDK."""
