-- This view shows a catalog of format 2 as format3.sql would leave it.

CREATE TEMP VIEW facts AS SELECT 0 AS version, x'' AS data WHERE 0;
