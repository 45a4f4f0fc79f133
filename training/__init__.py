"""Trains the span model that `kg.extract` runs. See README.md in this folder."""
