-- This takes a catalog from format 3 to format 4.

-- A generated file has a version, and a note that starts with "generated". Its file document and its chunks are in
-- these two sets, and not in docs and chunks. The default is an empty set.
ALTER TABLE checkouts ADD COLUMN generated_chunks BLOB NOT NULL DEFAULT x'3a300000000000008e354cd9';
ALTER TABLE checkouts ADD COLUMN generated_docs BLOB NOT NULL DEFAULT x'3a300000000000008e354cd9';

-- Few closing lines have a word, and no keyword document has theirs.
CREATE INDEX places_closing ON places (closing) WHERE closing GLOB '*[0-9A-Za-z_]*';
