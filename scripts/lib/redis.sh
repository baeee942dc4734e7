# Sourced: `start_redis` runs a throwaway Redis on loopback and exports TEST_REDIS_URL, unless that
# is set already. `stop_redis` ends it.
# shellcheck shell=bash

start_redis() {
  [ -n "${TEST_REDIS_URL:-}" ] && return 0
  if ! command -v redis-server >/dev/null; then
    echo "redis-server is not installed. Install it, or set TEST_REDIS_URL." >&2
    return 1
  fi
  redis_folder=$(mktemp -d /tmp/suprnova-redis.XXXXXX)
  local password port
  password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  printf 'bind 127.0.0.1\nsave ""\nrequirepass %s\n' "$password" >"$redis_folder/redis.conf"

  # The server cannot pick a free port itself, so a taken one costs a try.
  for _ in 1 2 3 4 5; do
    port=$((20000 + RANDOM % 10000))
    : >"$redis_folder/log"
    redis-server "$redis_folder/redis.conf" --port "$port" --dir "$redis_folder" >>"$redis_folder/log" 2>&1 &
    redis_pid=$!
    while kill -0 "$redis_pid" 2>/dev/null; do
      if grep -q 'Ready to accept' "$redis_folder/log"; then
        export TEST_REDIS_URL="redis://:$password@127.0.0.1:$port"
        return 0
      fi
      sleep 0.05
    done
  done
  cat "$redis_folder/log" >&2
  return 1
}

stop_redis() {
  [ -n "${redis_folder:-}" ] || return 0
  kill "$redis_pid" 2>/dev/null || true
  rm -rf "$redis_folder"
  unset redis_folder redis_pid TEST_REDIS_URL
}
