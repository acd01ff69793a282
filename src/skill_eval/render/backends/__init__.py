"""Draw text, Markdown and HTML."""
