-- Records each write to a save or a world, with who made it and what they held at that moment. The triggers run once
-- the row is locked, so `number` is the order in which one slot or world was written.

CREATE SCHEMA audit;
CREATE TABLE audit.writes (
  number BIGINT GENERATED ALWAYS AS IDENTITY,
  target TEXT NOT NULL,
  fence BIGINT NOT NULL,
  writer TEXT NOT NULL DEFAULT current_setting('application_name'),
  holder_fence BIGINT,
  holder_node BIGINT,
  written_at TIMESTAMPTZ NOT NULL DEFAULT clock_timestamp()
);

CREATE FUNCTION audit.fence() RETURNS BIGINT LANGUAGE sql
  AS $$ SELECT coalesce(nullif(current_setting('parlor.fence', true), ''), '0')::BIGINT $$;

CREATE FUNCTION audit.note_save() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  save documents := CASE TG_OP WHEN 'DELETE' THEN OLD ELSE NEW END;
BEGIN
  INSERT INTO audit.writes (target, fence, holder_fence, holder_node)
    SELECT format('slot %s %s %s', save.owner, save.game, save.slot), audit.fence(), lease.fence, lease.node
    FROM (VALUES (1)) once
    LEFT JOIN room_leases lease ON (slot_owner, slot_game, lease.slot) = (save.owner, save.game, save.slot)
    WHERE save.slot != '';
  RETURN NULL;
END $$;
CREATE TRIGGER audit AFTER INSERT OR UPDATE OR DELETE ON documents FOR EACH ROW EXECUTE FUNCTION audit.note_save();

-- A new world is inserted, and each later change to it raises its version.
CREATE FUNCTION audit.note_world() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO audit.writes (target, fence, holder_fence, holder_node)
    SELECT 'world ' || documents.id, audit.fence(), lease.fence, lease.node
    FROM documents LEFT JOIN room_leases lease ON lease.world = documents.id
    WHERE kind = 'world' AND file = NEW.name;
  RETURN NULL;
END $$;
CREATE TRIGGER audit AFTER UPDATE ON files FOR EACH ROW EXECUTE FUNCTION audit.note_world();
