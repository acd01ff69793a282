"""Can a model pick the right skill from a hub, and does that help on labelled data?"""
