-- This takes a catalog from format 2 to format 3.

-- Each row has what a file version declares, imports and uses; see package facts. A version in a language without a
-- parser has no row, and neither has one that an older release parsed.
CREATE TABLE facts (
	version INTEGER PRIMARY KEY,
	data    BLOB NOT NULL -- its CRC-32, and then one zstd frame
);
