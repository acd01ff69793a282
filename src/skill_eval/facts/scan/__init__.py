"""Searches of any text, whatever its language: secrets, hidden text and encodings."""
