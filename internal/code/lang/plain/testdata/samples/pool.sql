-- Holds things.
CREATE TABLE IF NOT EXISTS pool (
  item text
);

CREATE FUNCTION take() RETURNS text AS $$
BEGIN
  RETURN 'EDIT';
END;
$$ LANGUAGE plpgsql;
