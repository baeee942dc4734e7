// Demo processes that share one address, one database and one Redis.
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { startDemo, temporaryFolder } from '../../harness/demo.mjs'
import { startPostgres, startRedis } from './servers.mjs'

/** A name that is never looked up: the tests play the load balancer. */
export const APP_URL = 'https://notes.example'

/** `scripts/stress` runs the long forms. */
export const isLong = process.env.STRESS === '1'

class Node {
  /** Unset while the node is down, since its port may then be another program's. */
  port
  process
  #options

  constructor(options) {
    this.#options = options
  }

  async start() {
    this.process = await startDemo(this.#options)
    this.port = new URL(this.process.direct).port
  }

  /** Resolves to the exit code, or the signal's name. */
  async stop(signal) {
    this.port = undefined
    return this.process?.stop(signal)
  }
}

function sqliteIn(folder) {
  const file = join(folder, 'notes.db')
  const open = () => new DatabaseSync(file, { timeout: 10_000 })
  return {
    url: '',
    open,
    async query(sql) {
      const database = open()
      try {
        return String(Object.values(database.prepare(sql).get() ?? {}))
      } finally {
        database.close()
      }
    },
  }
}

/** Starts the nodes together, so they race to migrate. `cleanUp` is a test's `after`, and `via` may reroute a store's URL. */
export async function startCluster(cleanUp, { database: kind = 'PostgreSQL', size = 2, budgets = 'Redis', via = (url) => url, env, ...options } = {}) {
  const data = temporaryFolder()
  const cluster = { nodes: [] }
  cleanUp(async () => {
    await Promise.all(cluster.nodes.map((node) => node.stop('SIGKILL')))
    await Promise.all([cluster.database?.remove?.(), cluster.redis?.stop()])
  })
  cluster.database = kind === 'SQLite' ? sqliteIn(data) : await startPostgres()
  if (budgets === 'Redis') cluster.redis = await startRedis()
  const [DATABASE_URL, REDIS_URL] = await Promise.all([cluster.database.url, cluster.redis?.url].map(via))
  env = { APP_URL, DATABASE_URL, REDIS_URL, TRUSTED_PROXIES: '127.0.0.1', RUST_LOG: 'warn', ...env }
  cluster.nodes = Array.from({ length: size }, () => new Node({ kit: 'api', data, env, ...options }))
  await Promise.all(cluster.nodes.map((node) => node.start()))
  return cluster
}
