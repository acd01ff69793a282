"""Put the trials of a plan to their agents, grade them and record them."""
