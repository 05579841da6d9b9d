// Checks from inside the database that no slot or world ever has two writers. See audit.sql.

import { readFileSync } from "node:fs";
import type { Database } from "./database";

export async function beginAudit(database: Database): Promise<void> {
  await database.run(readFileSync("tests/browser/harness/cluster/audit.sql", "utf8"));
}

/** The writes that came after a successor's, or from a room or a node that did not hold the slot or the world. */
export function wrongWrites(database: Database): Promise<object[]> {
  return database.rows(`
    SELECT * FROM (
      SELECT *, lag(fence) OVER one AS last_fence, lag(writer) OVER one AS last_writer
      FROM audit.writes WINDOW one AS (PARTITION BY target ORDER BY number)
    ) writes
    WHERE fence < last_fence OR (fence = last_fence AND writer != last_writer)
      OR fence IS DISTINCT FROM holder_fence OR writer != 'parlor node ' || holder_node
    ORDER BY number LIMIT 20`);
}

export function auditedWrites(
  database: Database,
): Promise<{ kind: string; writes: number; handovers: number }[]> {
  return database.rows(`
    SELECT split_part(target, ' ', 1) AS kind, count(*) AS writes,
      count(DISTINCT (target, fence)) - count(DISTINCT target) AS handovers
    FROM audit.writes GROUP BY kind ORDER BY kind`);
}
