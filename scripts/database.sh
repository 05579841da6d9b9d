# shellcheck shell=bash
# Runs a private PostgreSQL server on the loopback address. Source it.

# postgres_programs: prints the folder of the newest server. Debian keeps it off the PATH.
postgres_programs() {
  local program
  program=$(printf '%s\n' /usr/lib/postgresql/*/bin/pg_ctl | sort -V | tail -n 1)
  [[ -x $program ]] || program=$(command -v pg_ctl) || {
    echo "PostgreSQL's server is missing. On Debian: apt-get install postgresql" >&2
    return 1
  }
  dirname "$program"
}

# in_database FOLDER PROGRAM [ARGUMENT]...: PostgreSQL refuses to run as root.
in_database() {
  local programs as_user=()
  programs=$(postgres_programs) || return
  ((EUID != 0)) || as_user=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups)
  (cd "$1" && "${as_user[@]}" "$programs/$2" "${@:3}")
}

random_secret() { od -An -N16 -tx1 /dev/urandom | tr -d ' \n'; }

# free_port: below the ports that Linux gives to outgoing connections.
free_port() {
  local port=$((20000 + RANDOM % 12000))
  while (: <>"/dev/tcp/127.0.0.1/$port") 2>/dev/null; do port=$((port + 1)); done
  echo "$port"
}

# start_database FOLDER [SETTING=VALUE]...: creates a server in an empty folder, and sets database_url.
start_database() {
  local folder=$1 password port setting options=""
  password=$(random_secret)
  port=$(free_port)
  echo "$password" >"$folder/password"
  chmod 700 "$folder"
  ((EUID != 0)) || chown -R nobody "$folder"
  in_database "$folder" initdb --pgdata=data --username=parlor --pwfile=password --auth=scram-sha-256 \
    --encoding=UTF8 --locale=C --no-sync >/dev/null || return
  for setting in listen_addresses=127.0.0.1 "port=$port" unix_socket_directories= "${@:2}"; do
    options+=" -c $setting"
  done
  in_database "$folder" pg_ctl start --pgdata=data --log=log --silent --options="$options" || {
    cat "$folder/log" >&2
    return 1
  }
  # shellcheck disable=SC2034
  database_url=postgresql://parlor:$password@127.0.0.1:$port/postgres
}

# stop_database FOLDER: without a checkpoint, since the folder is about to be removed.
stop_database() {
  [[ ! -f $1/data/postmaster.pid ]] || in_database "$1" pg_ctl stop --pgdata=data --mode=immediate --silent
}
