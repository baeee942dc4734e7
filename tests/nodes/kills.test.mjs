import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { isLong, startCluster } from './support/cluster.mjs'
import { Load, SEED, seeded } from './support/load.mjs'

const KILLS = isLong ? 100 : 5

for (const [database, size] of [['SQLite', 1], ['PostgreSQL', 2]]) {
  test(`nothing is lost or spent twice in ${KILLS} kills on ${database}`, async (t) => {
    const cluster = await startCluster(t.after.bind(t), { database, size })
    const load = await Load.start(t, cluster, { seconds: KILLS * 20 })
    const random = seeded(SEED)
    for (let kill = 0; kill < KILLS; kill++) {
      await load.progress(1)
      await sleep(random() * 400)
      const node = cluster.nodes[Math.floor(random() * size)]
      assert.equal(await node.stop('SIGKILL'), 'SIGKILL')
      await node.start()
    }
    await load.audit(t, ['no answer'])
    if (database === 'SQLite') assert.equal(await cluster.database.query('PRAGMA integrity_check'), 'ok')
  })
}
