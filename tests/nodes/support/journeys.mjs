// What clients do under load. A journey stops at a random step, and returns the check that must
// hold for what was acknowledged until then, whatever happens to the servers afterwards.
import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { TOKEN } from '../../harness/demo.mjs'
import { expect, output } from './client.mjs'

const CODE_LIFETIME = 300_000

/** Whether a step that works only once was refused because an earlier try, whose answer was lost, had worked. */
const wasSpent = (answer, status = 400) => answer.wasRetried && answer.status === status

export async function grantJourney(client, random) {
  const { client_id } = expect(201, await client.registerClient())
  const authorized = await client.authorize(client_id)
  expect(303, authorized)
  const codeLapses = Date.now() + CODE_LIFETIME
  const approved = await client.approve(authorized)
  if (wasSpent(approved, 404)) return
  expect(200, approved)
  const exchanged = await client.exchange(approved, client_id)
  if (wasSpent(exchanged)) return
  let tokens = expect(200, exchanged)
  output(await client.call(tokens.access_token))

  async function hasEnded() {
    expect(401, await client.call(tokens.access_token))
    expect(400, await client.refresh(tokens.refresh_token, client_id))
  }
  const worksUntil = (replay, forgotten = Infinity) => async () => {
    output(await client.call(tokens.access_token))
    expect(400, await replay())
    if (Date.now() < forgotten) await hasEnded()
  }
  // A lapsed code may have been pruned. It is still refused, but no longer ends its grant.
  if (random() < 0.3) return worksUntil(() => client.exchange(approved, client_id), codeLapses)

  const spent = tokens.refresh_token
  const refreshed = await client.refresh(spent, client_id)
  if (wasSpent(refreshed)) return hasEnded
  tokens = expect(200, refreshed)
  if (random() < 0.5) return worksUntil(() => client.refresh(spent, client_id))

  expect(200, await client.revoke(tokens.refresh_token, client_id))
  expect(401, await client.call(tokens.access_token))
  return hasEnded
}

export async function claimJourney(client, random) {
  const { registration_id, identity_assertion, claim_token } = expect(200, await client.registerAgent())
  const unclaimed = expect(200, await client.exchangeAssertion(identity_assertion)).access_token
  const title = randomUUID()
  const { id } = output(await client.call(unclaimed, 'create_note', { title, body: 'By an agent' }))
  const isNoteOf = async (token) => output(await client.call(token, 'update_note', { id, body: 'Seen' }))
  if (random() < 0.2) return () => isNoteOf(unclaimed)

  let asked = await client.askForClaim(claim_token)
  let confirmed = await client.confirm(expect(200, asked).claim_attempt)
  // A try that had timed out may have replaced the link after all.
  if (asked.wasRetried && confirmed.status === 404 && (asked = await client.askForClaim(claim_token)).status === 200) {
    confirmed = await client.confirm(asked.json.claim_attempt)
  }
  if (!wasSpent(confirmed, 404) && asked.status !== 409) expect(200, confirmed)
  expect(401, await client.call(unclaimed))

  async function isClaimed() {
    await isNoteOf(TOKEN)
    expect(401, await client.call(unclaimed))
    assert.equal(expect(400, await client.poll(claim_token)).error, 'expired_token')
  }
  const polled = await client.poll(claim_token)
  if (wasSpent(polled)) return isClaimed
  const claimed = expect(200, polled)
  if (random() < 0.5) return () => isClaimed().then(() => isNoteOf(claimed.access_token))

  expect(303, await client.disconnect({ agent: registration_id }))
  expect(401, await client.call(claimed.access_token))
  return async () => {
    await isClaimed()
    expect(401, await client.call(claimed.access_token))
    expect(400, await client.exchangeAssertion(claimed.identity_assertion))
  }
}

/** Rows that break a rule, which a client that lost an answer could not notice. */
export const BROKEN_ROWS = {
  'a code spent twice': 'SELECT client_id FROM suprnova_oauth_grants GROUP BY client_id HAVING COUNT(*) > 1',
  'a spent code with no grant': `SELECT 1 FROM suprnova_oauth_authorizations a
    WHERE grant_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM suprnova_oauth_grants WHERE id = a.grant_id)`,
  'a grant with no token': 'SELECT 1 FROM suprnova_oauth_grants WHERE id NOT IN (SELECT grant_id FROM suprnova_oauth_tokens)',
  'a refresh token spent twice, or for nothing': `SELECT grant_id FROM suprnova_oauth_tokens
    WHERE kind = 'refresh' GROUP BY grant_id HAVING SUM(CASE WHEN uses = 0 THEN 1 ELSE 0 END) <> 1`,
  'a claim token spent twice': 'SELECT registration_id FROM suprnova_agent_tokens WHERE user_id IS NOT NULL GROUP BY registration_id HAVING COUNT(*) > 1',
  'a claim with no event': `SELECT 1 FROM suprnova_agent_registrations r
    WHERE user_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM suprnova_agent_claim_events WHERE registration_id = r.id)`,
  'a claim with two events': 'SELECT registration_id FROM suprnova_agent_claim_events GROUP BY registration_id HAVING COUNT(*) > 1',
}
