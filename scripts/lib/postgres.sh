# Sourced: `start_postgres` runs a throwaway PostgreSQL on loopback and exports TEST_POSTGRES_URL,
# unless that is set already. `stop_postgres` ends it and deletes its files.
# shellcheck shell=bash

# PostgreSQL refuses to run as root.
as_postgres() {
  if [ "$(id -u)" = 0 ]; then
    (cd / && runuser -u nobody -- "$@")
  else
    "$@"
  fi
}

# Debian keeps the server's programs off PATH.
find_postgres() {
  local found
  found=$(command -v pg_ctl || printf '%s\n' /usr/lib/postgresql/*/bin/pg_ctl | sort -V | tail -n 1)
  if [ ! -x "$found" ]; then
    echo "PostgreSQL's server is not installed. Install it, or set TEST_POSTGRES_URL." >&2
    return 1
  fi
  dirname "$found"
}

start_postgres() {
  [ -n "${TEST_POSTGRES_URL:-}" ] && return 0
  postgres_bin=$(find_postgres) || return 1
  postgres_folder=$(mktemp -d /tmp/suprnova-postgres.XXXXXX)
  local password port
  password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  echo "$password" >"$postgres_folder/password"
  [ "$(id -u)" = 0 ] && chown -R nobody "$postgres_folder"
  as_postgres "$postgres_bin/initdb" --pgdata "$postgres_folder/data" --username postgres \
    --pwfile "$postgres_folder/password" --auth scram-sha-256 --encoding UTF8 --locale C \
    --no-sync >/dev/null || return 1

  # The server cannot pick a free port itself, so a taken one costs a try.
  for _ in 1 2 3 4 5; do
    port=$((20000 + RANDOM % 10000))
    if as_postgres "$postgres_bin/pg_ctl" start --silent --wait --pgdata "$postgres_folder/data" \
      --log "$postgres_folder/log" \
      --options "-h 127.0.0.1 -p $port -k '' -c fsync=off -c max_connections=300"; then
      export TEST_POSTGRES_URL="postgres://postgres:$password@127.0.0.1:$port/postgres"
      return 0
    fi
  done
  cat "$postgres_folder/log" >&2
  return 1
}

stop_postgres() {
  [ -n "${postgres_folder:-}" ] || return 0
  as_postgres "$postgres_bin/pg_ctl" stop --silent --mode immediate --pgdata "$postgres_folder/data" || true
  rm -rf "$postgres_folder"
  unset postgres_folder TEST_POSTGRES_URL
}
