"""A graph's folder: one writer, generations that are switched in whole, and readers that never wait."""
