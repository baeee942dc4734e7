// A PostgreSQL and a Redis of the test's own, which it may stop, hang and restart.
import { execFile, spawn } from 'node:child_process'
import { randomInt, randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { connect } from 'node:net'
import { createInterface } from 'node:readline'
import { promisify } from 'node:util'
import { root, run } from '../../harness/demo.mjs'

export const execute = async (...command) => (await promisify(execFile)(...command)).stdout.trim()

/** Obeys `stop` and `restart` lines, and removes the server when its input ends. */
const POSTGRES = `
  unset TEST_POSTGRES_URL
  . scripts/lib/postgres.sh
  trap stop_postgres EXIT
  start_postgres || exit
  echo "$TEST_POSTGRES_URL $postgres_folder"
  control() {
    as_postgres "$postgres_bin/pg_ctl" "$1" --silent --wait --mode immediate \\
      --pgdata "$postgres_folder/data" --log "$postgres_folder/log" </dev/null >"$postgres_folder/said" 2>&1 ||
      { tail -n 20 "$postgres_folder/said" "$postgres_folder/log" >&2; false; }
  }
  while read -r action; do
    # A start right after an immediate stop sometimes fails on a busy machine.
    control "$action" || { sleep 2; control "$action"; } || exit
    echo done
  done`

export async function startPostgres() {
  const shell = spawn('bash', ['-c', POSTGRES], { cwd: root, stdio: ['pipe', 'pipe', 'inherit'] })
  const exited = once(shell, 'exit')
  const lines = createInterface(shell.stdout)[Symbol.asyncIterator]()
  async function answer() {
    const { value, done } = await lines.next()
    if (done) throw new Error('pg_ctl failed')
    return value
  }
  const obey = (action) => (shell.stdin.write(`${action}\n`), answer())
  const [url, folder] = (await answer()).split(' ')
  const query = (sql) => execute('psql', [url, '-XAtc', sql])
  const locks = []
  let frozen = []
  const thaw = () => frozen.splice(0).forEach((pid) => signal(pid, 'SIGCONT'))
  process.once('exit', thaw)

  return {
    url,
    stop: () => obey('stop'),
    start: () => obey('restart'),
    /** Connections stay open and new ones are accepted, but nothing answers. */
    async hang() {
      const server = parseInt(readFileSync(`${folder}/data/postmaster.pid`, 'utf8'))
      signal(server, 'SIGSTOP')
      frozen = [server]
      frozen.push(...(await execute('ps', ['-o', 'pid=', '--ppid', server])).split(/\s+/).map(Number))
      frozen.forEach((pid) => signal(pid, 'SIGSTOP'))
    },
    thaw,
    query,
    /** Holds up every statement on these tables, until the function that it resolves to is called. */
    async lock(tables) {
      const session = spawn('psql', [url, '-XAtq'])
      session.stdin.write(`BEGIN; LOCK TABLE ${tables}; SELECT 1;\n`)
      await once(session.stdout, 'data')
      locks.push(session)
      return () => session.stdin.end()
    },
    waiting: async () => Number(await query('SELECT COUNT(*) FROM pg_locks WHERE NOT granted')),
    remove: () => (thaw(), [...locks, shell].forEach(({ stdin }) => stdin.end()), exited),
  }
}

function signal(pid, name) {
  try {
    process.kill(pid, name)
  } catch (error) {
    // A backend may end between the listing and the signal.
    if (error.code !== 'ESRCH') throw error
  }
}

export async function startRedis() {
  const password = randomUUID()
  let port, server
  async function start() {
    server = run('redis-server', ['--bind', '127.0.0.1', '--port', port, '--save', '', '--requirepass', password])
    await server.printed(/Ready to accept/)
  }
  // Below the ephemeral ports, one of which a client could take while the server is down.
  for (let tries = 5; !server; tries--) {
    port = randomInt(20_000, 30_000)
    await start().catch((error) => {
      if (!tries) throw error
      server = undefined
    })
  }
  let isUp = true

  return {
    url: `redis://:${password}@127.0.0.1:${port}`,
    password,
    stop: () => ((isUp = false), server.stop('SIGKILL')),
    start: () => start().then(() => (isUp = true)),
    hang: () => ((isUp = false), signal(server.pid, 'SIGSTOP')),
    thaw: () => (signal(server.pid, 'SIGCONT'), (isUp = true)),
    /** Fills every budget again. */
    async flush() {
      if (!isUp) return
      const socket = connect(port, '127.0.0.1').on('error', () => {})
      socket.resume().write(`AUTH ${password}\r\nFLUSHALL\r\nQUIT\r\n`)
      await new Promise((resolve) => socket.once('close', resolve))
    },
  }
}
