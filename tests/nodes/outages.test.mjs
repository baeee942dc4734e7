// While a store is away, what needs it gets 503. When it is back, the same processes serve again.
import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { TOKEN } from '../harness/demo.mjs'
import { expect, output } from './support/client.mjs'
import { startCluster } from './support/cluster.mjs'
import { Load, until } from './support/load.mjs'
import { startProvider } from './support/provider.mjs'
import { execute } from './support/servers.mjs'

/** The longest wait in a node is 5 s. Without a limit, these requests would wait as long as the fault lasts. */
const PROMPTLY = 15_000

async function assertUnavailable(requests) {
  const late = new Promise((resolve) => setTimeout(resolve, PROMPTLY, { status: 'no answer' }).unref())
  const statuses = await Promise.all(Object.entries(requests).map(async ([name, answer]) => [name, (await Promise.race([answer, late])).status]))
  assert.deepEqual(Object.fromEntries(statuses), Object.fromEntries(statuses.map(([name]) => [name, 503])))
}

/** Runs `fault` under load, with an agent that was set up before it. */
async function underLoad(t, options, fault) {
  const cluster = await startCluster(t.after.bind(t), options)
  const load = await Load.start(t, cluster, { pause: 100 })
  const { user } = load
  const { identity_assertion } = expect(200, await user.registerAgent())
  const { access_token } = expect(200, await user.exchangeAssertion(identity_assertion))
  await load.progress()
  await fault({ ...cluster, load, user, access_token, identity_assertion })
  assert.ok(load.setbacks[503] > 0, 'the load met the fault')
  output(await user.call(access_token))
  await load.audit(t, ['503', 'tool 503'])
}

const OUTAGES = [['stop', 'start'], ['hang', 'thaw']]

describe('outages', { concurrency: 2 }, () => {
  test('PostgreSQL stops and hangs', (t) =>
    underLoad(t, {}, async ({ database, load, user, access_token, identity_assertion }) => {
      for (const [begin, end] of OUTAGES) {
        await database[begin]()
        await assertUnavailable({
          'a public tool, with a stored token': user.call(access_token, 'search_help', { q: 'note' }),
          'a static token, whose user is stored': user.call(TOKEN),
          'a page call': user.callFromPage(),
          'the approval page': user.browse('GET', '/oauth/approve?authorization=x'),
          'an exchange': user.exchangeAssertion(identity_assertion),
          'a revocation': user.revoke(`${access_token}x`),
          'a registration': user.registerClient(),
        })
        output(await user.callAsGuest())
        await database[end]()
        await load.progress(8)
      }
    }))

  test('Redis stops and hangs', (t) =>
    underLoad(t, {}, async ({ redis, nodes, load, user, access_token }) => {
      for (const [begin, end] of OUTAGES) {
        await redis[begin]()
        await assertUnavailable({
          'a guest': user.callAsGuest(),
          'a write': user.call(TOKEN, 'create_note', { title: 'Uncounted', body: 'Text' }),
          'an agent': user.call(access_token),
          'a page call': user.callFromPage(),
          'a client registration': user.registerClient(),
          'an agent registration': user.registerAgent(),
        })
        expect(200, await user.browse('GET', '/notes'))
        await redis[end]()
        await load.progress(8)
      }
      assert.deepEqual(output(await user.call(TOKEN, 'search_notes', { q: 'Uncounted' })).items, [])
      for (const { process } of nodes) {
        assert.match(process.output(), /the budget store is unavailable/)
        assert.ok(!process.output().includes(redis.password))
      }
    }))

  test('another program locks the SQLite file', (t) =>
    underLoad(t, { database: 'SQLite', size: 1 }, async ({ database, load, user, access_token, identity_assertion }) => {
      const other = database.open()
      other.exec('BEGIN IMMEDIATE')
      await assertUnavailable({
        'an exchange': user.exchangeAssertion(identity_assertion),
        'a registration': user.registerClient(),
        'a write from a page': user.browse('POST', '/notes', { json: { title: 'Locked out', body: 'Text' } }),
      })
      output(await user.call(access_token))
      other.close()
      await load.progress(8)
    }))

  // A limit on the size of files makes every write fail. With its signal ignored, the process lives.
  const wrapper = ['sh', '-c', 'trap "" XFSZ; exec "$@"', 'sh']
  test('the SQLite file has no room to grow', (t) =>
    underLoad(t, { database: 'SQLite', size: 1, wrapper }, async ({ database, nodes, load, user, access_token, identity_assertion }) => {
      const limit = (bytes) => execute('prlimit', ['--pid', nodes[0].process.pid, `--fsize=${bytes}:`])
      await limit(0)
      await assertUnavailable({
        'an exchange': user.exchangeAssertion(identity_assertion),
        'a revocation': user.revoke(access_token),
        'a registration': user.registerAgent(),
        'a write from a page': user.browse('POST', '/notes', { json: { title: 'No room', body: 'Text' } }),
      })
      output(await user.call(access_token))
      await until('the load meets the fault', () => load.setbacks[503])
      await limit('unlimited')
      await load.progress(8)
      assert.equal(await database.query('PRAGMA integrity_check'), 'ok')
    }))

  test("a provider's keys stop and hang", async (t) => {
    const provider = await startProvider(t.after.bind(t))
    const cluster = await startCluster(t.after.bind(t), { env: { DEMO_AGENT_PROVIDER: provider.url } })
    const load = await Load.start(t, cluster, { workers: 1, pause: 500 })
    const clients = cluster.nodes.map((node) => load.user.on([node]))
    const register = (client) => client.registerAgent(provider.registration('ann'))
    const isAccepted = async (client) => (await register(client)).json.error === 'interaction_required'

    // A node fetches at most every 30 s, so each meets one of the faults.
    provider.state = 'stopped'
    await assertUnavailable({ stopped: register(clients[0]) })
    provider.state = 'hung'
    await assertUnavailable({ hung: register(clients[1]) })
    provider.state = 'up'
    for (const client of clients) await until('the keys are fetched', () => isAccepted(client))
    provider.state = 'stopped'
    for (const client of clients) assert.ok(await isAccepted(client), 'known keys outlast an outage')
    await load.audit(t, [])
  })
})
