// After a failover the old connections stay open and silent, and only new ones work.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { test } from 'node:test'
import { TOKEN } from '../harness/demo.mjs'
import { Client, expect, output } from './support/client.mjs'
import { startCluster } from './support/cluster.mjs'
import { until } from './support/load.mjs'

/** Of the app's pool, and of the library's. */
const CONNECTIONS = 10

test('nodes recover from a failover of PostgreSQL and Redis that caught every connection in use', async (t) => {
  const pairs = []
  async function via(address) {
    const url = new URL(address)
    const { port } = url
    const relay = createServer((near) => {
      const far = connect(port, '127.0.0.1')
      near.pipe(far, { end: false }).pipe(near, { end: false })
      for (const socket of [near, far]) socket.on('error', () => {})
      t.after(() => (near.destroy(), far.destroy()))
      pairs.push([near, far])
    })
    await once(relay.listen(0, '127.0.0.1'), 'listening')
    t.after(() => relay.close())
    url.port = relay.address().port
    return url.href
  }
  const { nodes, database } = await startCluster(t.after.bind(t), { size: 1, via })
  const user = await new Client(nodes).signIn()
  const { identity_assertion } = expect(200, await user.registerAgent())

  const unlock = await database.lock('notes')
  const busy = Array.from({ length: CONNECTIONS }, () => user.callFromPage())
  await until("the app's pool is in use", async () => (await database.waiting()) === CONNECTIONS)
  const unlockTokens = await database.lock('suprnova_agent_tokens')
  busy.push(...Array.from({ length: CONNECTIONS }, () => user.exchangeAssertion(identity_assertion)))
  await until("the library's pool is in use", async () => (await database.waiting()) === 2 * CONNECTIONS)
  for (const [near, far] of pairs) {
    near.unpipe(far)
    far.destroy()
  }
  unlock()
  unlockTokens()

  for (const { status } of await Promise.all(busy)) assert.equal(status, 503)
  await until('the node serves again', async () => (await user.call(TOKEN)).status === 200 && (await user.exchangeAssertion(identity_assertion)).status === 200)
  output(await user.call(TOKEN))
})
