"""Which is the cheapest model that a skill makes good enough?"""
