"""Papers from public APIs, saved as JSON Lines. Each service has a file with its rules and searches."""
