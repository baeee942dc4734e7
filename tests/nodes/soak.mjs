// Ten minutes at full load, which only `scripts/stress` runs: no error, and flat memory.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { Client, output } from './support/client.mjs'
import { startCluster } from './support/cluster.mjs'
import { Load } from './support/load.mjs'

const SECONDS = Number(process.env.SOAK_SECONDS ?? 600)
const SAMPLES = 20

const residentMiB = ({ process }) => readFileSync(`/proc/${process.pid}/status`, 'utf8').match(/VmRSS:\s*(\d+)/)[1] / 1024

test(`${SECONDS} s at full load bring no error and no growth in memory`, async (t) => {
  const cleanUp = t.after.bind(t)
  const clusters = {
    'PostgreSQL and Redis': await startCluster(cleanUp),
    'SQLite and Redis': await startCluster(cleanUp, { database: 'SQLite', size: 1 }),
    'budgets in memory': await startCluster(cleanUp, { database: 'SQLite', size: 1, budgets: 'memory' }),
  }
  const [postgres, sqlite, memory] = Object.values(clusters)
  // Every worker sends its next request as soon as it has an answer.
  const loads = await Promise.all([postgres, sqlite].map((cluster) => Load.start(t, cluster, { workers: 6, seconds: SECONDS })))
  // Budgets in memory cannot be refilled, so these callers are guests, each from a new address.
  const guest = new Client(memory.nodes)
  const deadline = performance.now() + SECONDS * 1000
  let guests = 0
  async function visit() {
    for (; performance.now() < deadline; guests++) output(await guest.callAsGuest())
  }

  const nodes = Object.entries(clusters).flatMap(([name, { nodes }]) => nodes.map((node) => ({ name, node, samples: [] })))
  async function sample() {
    for (let taken = 0; taken < SAMPLES; taken++) {
      await sleep((SECONDS * 1000) / SAMPLES)
      for (const { node, samples } of nodes) samples.push(residentMiB(node))
    }
  }
  await Promise.all([visit(), visit(), sample()])
  t.diagnostic(`${guests} calls by guests, and ${loads.map((load) => load.requests).join(' and ')} requests in journeys`)
  for (const { name, samples } of nodes) t.diagnostic(`${name}: ${samples.map((size) => size.toFixed(1)).join(' ')} MiB`)
  await Promise.all(loads.map((load) => load.audit(t, [])))

  for (const { name, node, samples } of nodes) {
    assert.doesNotMatch(node.process.output(), /ERROR|panicked/, name)
    // Pools and SQLite's page caches fill in the first half.
    assert.ok(samples.at(-1) <= samples[SAMPLES / 2 - 1] * 1.05, `${name}: memory grew by over 5% in the second half`)
  }
})
