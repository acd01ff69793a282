"""A second opinion: a model reads what the audit read, and can only add findings."""
