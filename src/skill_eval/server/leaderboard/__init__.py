"""Publish results, store them and rank them."""
