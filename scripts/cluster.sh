#!/usr/bin/env bash
# Runs PostgreSQL, nginx and three nodes on this machine, until Ctrl+C. All that they store is thrown away then.
# Flags go to every node. PARLOR_PORT is nginx's port, and PARLOR a program to run in place of this checkout's.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=scripts/database.sh
source "$checkout/scripts/database.sh"

port=${PARLOR_PORT:-7420}
program=${PARLOR:-$checkout/build/release/parlor}
PATH=$PATH:/usr/sbin:$checkout/build/nginx/usr/sbin
folder=$(mktemp -d -t parlor-cluster.XXXXXX)
chmod 711 "$folder" # Under root, PostgreSQL and nginx's workers run as another user.

stop_all() {
  trap '' INT TERM
  local running
  mapfile -t running < <(jobs -p)
  kill -INT "${running[@]}" 2>/dev/null || true
  kill -CONT "${running[@]}" 2>/dev/null || true
  wait 2>/dev/null
  stop_database "$folder/database" || true
  rm -rf "$folder"
}
trap stop_all EXIT
trap 'exit 0' INT TERM

# The servers are unpacked, since installing one would also start it as a service.
unpack_server() {
  local libraries
  mapfile -t libraries < <(apt-cache depends --important "$1" | awk '$1 == "Depends:" && $2 ~ /^(lib|tzdata)/ { print $2 }')
  install_packages "${libraries[@]}"
  mkdir -p build
  unpack_package "$1"
}

get_programs() {
  cd "$checkout"
  source scripts/setup.sh
  [[ -n ${PARLOR:-} ]] || ./play --version >/dev/null
  command -v nginx >/dev/null || unpack_server nginx
  postgres_programs &>/dev/null && return
  local package
  package=$(apt-cache depends postgresql | grep -Eom 1 'postgresql-[0-9]+') ||
    stop "Install PostgreSQL's server, or run apt-get update, and try again."
  unpack_server "$package"
  # The user that it runs as may not be able to read the checkout.
  cp -r "build/$package/usr" "$folder/"
}

# await_text FILE TEXT PROCESS
await_text() {
  until grep -qs "$2" "$1"; do
    kill -0 "$3" 2>/dev/null || {
      cat "${1%.*}.log" >&2
      exit 1
    }
    sleep 0.1
  done
}

(get_programs) >&2
for unpacked in "$folder"/usr/lib/postgresql/*/bin; do [[ ! -d $unpacked ]] || PATH=$PATH:$unpacked; done

mkdir "$folder/database" "$folder/nginx"
start_database "$folder/database"

owner_key=${PARLOR_OWNER_KEY:-$(random_secret)}
edits=(-e "s/listen 80;/listen 127.0.0.1:$port;/")
nodes=()
for number in 1 2 3; do
  node=$folder/node-$number
  node_port=$(free_port)
  # In a session of its own, a server gets no Ctrl+C but the one that this script passes on.
  PARLOR_DATABASE=$database_url PARLOR_OWNER_KEY=$owner_key setsid "$program" --no-open --host 127.0.0.1 \
    --port "$node_port" --data "$node" --trusted-proxy 127.0.0.1 "$@" >"$node.out" 2>"$node.log" &
  await_text "$node.out" "running at" $!
  edits+=(-e "s/10\.74\.20\.1$number:7420/127.0.0.1:$node_port/")
  nodes+=("Node $number is process $!, at 127.0.0.1:$node_port. Its log is $node.log")
done

cat >"$folder/nginx/nginx.conf" <<CONFIG
daemon off;
pid nginx.pid;
events { worker_connections 1000; }
http {
access_log off;
$(printf '%s_temp_path spool;\n' client_body proxy fastcgi uwsgi scgi)
$(sed "${edits[@]}" "$checkout/packaging/cluster/nginx.conf")
}
CONFIG
setsid nginx -p "$folder/nginx" -c nginx.conf -e stderr 2>"$folder/nginx/nginx.log" &
nginx=$!
await_text "$folder/nginx/nginx.pid" . $nginx

printf '%s\n' "${nodes[@]}" \
  "The link for players is http://127.0.0.1:$port/" \
  "The owner's link is http://127.0.0.1:$port/#owner=$owner_key" \
  "Kill a node to see its rooms move. Ctrl+C stops everything, and nothing is kept."
wait $nginx
