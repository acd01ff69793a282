"""The run record, from which every result is computed."""
