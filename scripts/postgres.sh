#!/usr/bin/env bash
# Runs a command beside a throw-away PostgreSQL server, which PARLOR_TEST_DATABASE names. Its user is a superuser.
set -euo pipefail

if (($# == 0)); then
  echo "usage: scripts/postgres.sh COMMAND [ARGUMENT]..." >&2
  exit 2
fi

# shellcheck source=scripts/database.sh
source "$(dirname "$0")/database.sh"

folder=$(mktemp -d -t parlor-postgres.XXXXXX)
trap 'stop_database "$folder" || true; rm -rf "$folder"' EXIT
start_database "$folder" fsync=off full_page_writes=off max_connections=200
PARLOR_TEST_DATABASE=$database_url "$@"
