// Two nodes on one PostgreSQL and one Redis are one app. `Client` sends each step to the next node.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { connect } from 'node:net'
import { after, beforeEach, test } from 'node:test'
import { TOKEN } from '../harness/demo.mjs'
import { Client, expect, newAddress, output } from './support/client.mjs'
import { startCluster } from './support/cluster.mjs'
import { until } from './support/load.mjs'
import { startProvider } from './support/provider.mjs'

const provider = await startProvider(after)
const { nodes, database, redis } = await startCluster(after, { kit: 'live', env: { DEMO_AGENT_PROVIDER: provider.url } })
const client = await new Client(nodes).signIn()
const [first, second] = nodes.map((node) => client.on([node]))
beforeEach(() => redis.flush())

const atOnce = (count, send) => Promise.all(Array.from({ length: count }, send))
const withStatus = (status, answers) => answers.filter((answer) => answer.status === status)

async function approval() {
  const { client_id } = expect(201, await client.registerClient())
  return { client_id, approved: await client.approve(await client.authorize(client_id)) }
}

async function connection() {
  const { client_id, approved } = await approval()
  return { client_id, ...expect(200, await client.exchange(approved, client_id)) }
}

/** The second node has accepted the token before the first ends it. */
async function assertEnds(token, end) {
  output(await second.call(token))
  await end(first)
  expect(401, await second.call(token))
}

test('a client registers, is approved, refreshes and revokes', async () => {
  const { client_id, access_token, refresh_token } = await connection()
  const renewed = expect(200, await client.refresh(refresh_token, client_id))
  await assertEnds(access_token, (node) => node.revoke(access_token, client_id))
  await assertEnds(renewed.access_token, (node) => node.revoke(renewed.refresh_token, client_id))
  expect(400, await second.refresh(renewed.refresh_token, client_id))
})

test('a grant that the user revokes on one node ends on the other', async () => {
  const { client_id, access_token } = await connection()
  const grant = await database.query(`SELECT id FROM suprnova_oauth_grants WHERE client_id = '${client_id}'`)
  await assertEnds(access_token, (node) => node.disconnect({ grant }))
})

test('an approval, a code and a refresh token each work once, though both nodes get them together', async () => {
  const { client_id } = expect(201, await client.registerClient())
  const authorized = await client.authorize(client_id)
  const approvals = withStatus(200, await atOnce(10, () => client.approve(authorized)))
  assert.equal(approvals.length, 1)

  const other = await connection()
  for (const spend of [() => client.exchange(approvals[0], client_id), () => client.refresh(other.refresh_token, other.client_id)]) {
    const answers = await atOnce(10, spend)
    assert.deepEqual([withStatus(200, answers).length, withStatus(400, answers).length], [1, 9])
    expect(401, await client.call(withStatus(200, answers)[0].json.access_token))
  }
})

test('an agent registers, writes, is claimed and is revoked', async () => {
  const { registration_id, identity_assertion, claim_token } = expect(200, await client.registerAgent())
  const { access_token } = expect(200, await client.exchangeAssertion(identity_assertion))
  const note = output(await client.call(access_token, 'create_note', { title: 'Before the claim', body: 'Text' }))
  const { claim_attempt } = expect(200, await client.askForClaim(claim_token))
  assert.equal(expect(400, await client.poll(claim_token)).error, 'authorization_pending')
  assert.equal(expect(400, await client.poll(claim_token)).error, 'slow_down')
  await assertEnds(access_token, async (node) => expect(200, await node.confirm(claim_attempt)))

  const polls = withStatus(200, await atOnce(10, () => client.poll(claim_token)))
  assert.equal(polls.length, 1)
  assert.deepEqual(output(await client.call(TOKEN, 'search_notes', { q: note.title })).items, [note])
  await assertEnds(polls[0].json.access_token, (node) => node.disconnect({ agent: registration_id }))
  expect(400, await second.exchangeAssertion(polls[0].json.identity_assertion))
})

test('wrong codes are counted across nodes', async () => {
  const { claim_token } = expect(200, await client.registerAgent())
  const { claim_attempt } = expect(200, await client.askForClaim(claim_token))
  const user_code = claim_attempt.user_code === '000000' ? '000001' : '000000'
  const guesses = await atOnce(20, () => client.confirm({ ...claim_attempt, user_code }))
  assert.equal(guesses.filter(({ json }) => json.error === 'wrong_code').length, 5)
  assert.equal((await client.confirm(claim_attempt)).json.error, 'ended')
})

test('an ID-JAG works once, and its provider revokes it on both nodes', async () => {
  const { claim, claim_token } = expect(401, await client.registerAgent(provider.registration('ann')))
  expect(200, await client.confirm(claim))
  const { access_token } = expect(200, await client.poll(claim_token))

  const registration = provider.registration('ann')
  const answers = await atOnce(10, () => client.registerAgent(registration))
  assert.deepEqual([withStatus(200, answers).length, withStatus(400, answers).length], [1, 9])
  const event = { raw: provider.revocation('ann'), headers: { 'content-type': 'application/secevent+jwt' } }
  await assertEnds(access_token, async (node) => expect(202, await node.send('POST', '/agent/event/notify', event)))
})

test('a Live handle works on either node, once', async () => {
  const add = (start) => client.call(TOKEN, 'add_to_tally', { ...start, arguments: { amount: 1 } })
  let { handle } = output(await add({ mount: { start: 0 } }))
  for (const count of [2, 3, 4]) {
    const results = (await atOnce(5, () => add({ handle }))).map(({ json }) => json.result)
    const [accepted, ...others] = results.filter((result) => !result.isError)
    assert.deepEqual([accepted.structuredContent.state, others], [{ count }, []])
    assert.equal(results.filter((result) => /stale/.test(result.content[0].text)).length, 4)
    handle = accepted.structuredContent.handle
  }
})

test('budgets are shared', async () => {
  const stranger = client.on(nodes, { address: newAddress() })
  for (const [send, calls, seconds] of [
    [(_, turn) => (turn % 4 < 2 ? client.call(TOKEN) : client.callFromPage()), 120, 60],
    [stranger.callAsGuest, 60, 60],
    [() => stranger.registerAgent(), 5, 3600],
  ]) {
    const started = performance.now()
    const answers = await atOnce(2 * calls, send)
    const refilled = ((performance.now() - started) / 1000 / seconds) * calls
    const allowed = withStatus(200, answers).length
    assert.ok(allowed >= calls && allowed <= calls + refilled, `${allowed} calls in a budget of ${calls}`)
    assert.equal(withStatus(429, answers).length, 2 * calls - allowed)
  }
})

test('a node that is told to stop finishes its calls, and the other serves on', async () => {
  const unlock = await database.lock('notes')
  const running = [first.call(TOKEN, 'create_note', { title: 'During the stop', body: 'Text' }), first.callFromPage()]
  await until('both calls wait', async () => (await database.waiting()) === 2)

  const { port } = nodes[0]
  const exited = nodes[0].stop('SIGTERM')
  await until('the port is closed', () => {
    const socket = connect(port, '127.0.0.1')
    return once(socket, 'connect').then(() => void socket.destroy(), Boolean)
  })
  output(await second.callAsGuest())
  unlock()

  const note = output(await running[0])
  expect(200, await running[1])
  assert.equal(await exited, 0)
  assert.deepEqual(output(await second.call(TOKEN, 'search_notes', { q: note.title })).items, [note])
})
