-- Format 1. A later format is the next number's file, holding what turns the one before into it.

-- What the sources said, after cleaning. `record` is JSON, and `digest` its hash.
CREATE TABLE records (digest TEXT PRIMARY KEY, source TEXT NOT NULL, record BLOB NOT NULL);

-- What a model found in a text. `extraction` is MessagePack, and `checksum` its CRC-32.
CREATE TABLE extractions (
    model TEXT NOT NULL,
    text_digest TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    extraction BLOB NOT NULL,
    PRIMARY KEY (model, text_digest)
);

-- What reading a file gave, so that the same content is not read twice. `reading` is JSON.
CREATE TABLE readings (fingerprint TEXT PRIMARY KEY, reading BLOB NOT NULL);

-- The user's settings, the map's positions and the name of the current generation, each as JSON.
CREATE TABLE state (name TEXT PRIMARY KEY, value BLOB NOT NULL);
