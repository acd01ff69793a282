# What a short name stands for.
aliases:
  haiku: claude-haiku-5-5
  sonnet: claude-sonnet-5-6
  opus: claude-opus-5-6

prices: {}
