"""One file for each format. Each has `read(source)`, which yields entries and problems."""
