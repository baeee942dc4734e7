// Agents that know only the demo's URL, with a person in a real browser to claim them.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { after, before, describe, test } from 'node:test'
import { promisify } from 'node:util'
import { createRemoteJWKSet, jwtVerify } from 'jose'
import { launch, newPage, submitCredentials } from '../harness/browser.mjs'
import { revoke } from '../harness/consent.mjs'
import { EMAIL, onlyChosen, startDemo, storedNotes } from '../harness/demo.mjs'
import { Agent } from './agent-accounts/agent.mjs'
import { startProvider } from './agent-accounts/provider.mjs'

let browser, provider
before(async () => ([browser, provider] = await Promise.all([launch(), startProvider(EMAIL)])))
after(() => Promise.all([browser.close(), provider.stop()]))

// The API kit has the library's own claim page, and the React kit one built on `AgentClaims`.
for (const kit of onlyChosen(['api', 'react'])) {
  describe(kit, () => {
    let demo, page
    before(async () => (demo = await startDemo({ kit, env: { DEMO_AGENT_PROVIDER: provider.issuer } })))
    after(() => demo.stop())

    /** Someone who is not signed in opens the link, signs in and types the code. */
    async function person({ verification_uri, user_code }) {
      await page?.close()
      page = await newPage(browser)
      await page.goto(verification_uri)
      await submitCredentials(page)
      const field = page.locator('[name=user_code]')
      await field.fill(user_code)
      await page.keyboard.press('Enter')
      await page.getByText('Agent connected').first().waitFor()
      assert.deepEqual(page.problems, [])
    }

    async function assertInUsersList(title) {
      assert.equal((await storedNotes(demo, title)).length, 1)
      await page.goto(`${demo.url}/notes`)
      await page.getByText(title).first().waitFor()
    }

    test('an anonymous agent writes a note, and a claim moves it to the user', async () => {
      const [agent, stranger] = [await Agent.discover(demo.url, person), await Agent.discover(demo.url)]
      await Promise.all([agent.registerAnonymously(), stranger.registerAnonymously()])
      const note = await agent.call('create_note', { title: 'Before the claim', body: '' })
      assert.deepEqual((await agent.call('search_notes', { q: 'before' })).items, [note])
      assert.deepEqual((await stranger.call('search_notes', { q: 'before' })).items, [])
      assert.deepEqual(await storedNotes(demo, note.title), [])

      const unclaimed = Object.assign(new Agent(), agent)
      await agent.askToBeClaimed(EMAIL)
      await assertInUsersList(note.title)
      assert.deepEqual((await agent.call('search_notes', { q: 'before' })).items, [note])
      await assert.rejects(agent.call('delete_note', { id: note.id }), { code: 403 })
      await assert.rejects(unclaimed.call('search_notes', { q: 'before' }), { code: 401 })
      await assert.rejects(unclaimed.renewToken(), /invalid_grant/)

      const { issuer, jwks_uri } = agent.server
      const expected = { issuer, audience: issuer, typ: 'oauth-id-jag+jwt', subject: agent.registration.registration_id }
      const { payload } = await jwtVerify(agent.assertion, createRemoteJWKSet(new URL(jwks_uri)), expected)
      assert.equal(payload.email, EMAIL)

      await revoke(page, demo)
      await assert.rejects(agent.call('search_notes', { q: 'before' }), { code: 401 })
    })

    test('an agent that names its user writes a note once they confirm', async () => {
      const agent = await Agent.discover(demo.url, person)
      await agent.registerFor(EMAIL)
      await agent.revokeToken()
      await assert.rejects(agent.call('create_note', { title: 'By email', body: '' }), { code: 401 })
      await agent.renewToken()
      await agent.call('create_note', { title: 'By email', body: '' })
      await assertInUsersList('By email')
    })

    test("a provider's agent is confirmed once, and ends on the provider's event", async () => {
      await (await Agent.discover(demo.url, person)).registerWithIdJag(provider.idJag)
      const agent = await Agent.discover(demo.url, () => assert.fail('the user was asked again'))
      await agent.registerWithIdJag(provider.idJag)
      await agent.call('create_note', { title: 'By ID-JAG', body: '' })
      await assertInUsersList('By ID-JAG')

      assert.equal((await provider.revoke(agent.server)).status, 202)
      await assert.rejects(agent.call('search_notes', { q: 'JAG' }), { code: 401 })
      await assert.rejects(agent.renewToken(), /invalid_grant/)
    })

    test('the commands in /auth.md lead to a stored note', async () => {
      const document = await (await fetch(`${demo.url}/auth.md`)).text()
      const commands = [...document.matchAll(/```sh\n(.*?)```/gs)].map(([, command]) => command)
      /** Runs the command that mentions `word`, with its placeholders filled in. */
      async function curl(word, values = {}) {
        const written = commands.find((command) => command.includes(word))
        const filled = Object.entries(values).reduce((command, [name, value]) => command.replace(name, value), written)
        return JSON.parse((await promisify(execFile)('sh', ['-c', filled])).stdout)
      }

      const { identity_assertion, claim_token: CLAIM_TOKEN } = await curl('anonymous')
      const { access_token: ACCESS_TOKEN } = await curl('jwt-bearer', { IDENTITY_ASSERTION: identity_assertion })
      assert.ok((await curl('tools/list', { ACCESS_TOKEN })).result.tools.some(({ name }) => name === 'create_note'))
      await curl('tools/call', { ACCESS_TOKEN, TOOL_NAME: 'create_note', '{}': '{"title":"By curl","body":""}' })
      await person((await curl('"claim_token"', { CLAIM_TOKEN, USER_EMAIL: EMAIL })).claim_attempt)
      assert.match((await curl('grant-type:claim', { CLAIM_TOKEN })).scope, /notes:write/)
      await assertInUsersList('By curl')
    })

    test('the demo keeps its key, so an assertion outlives a restart', async () => {
      const agent = await Agent.discover(demo.url)
      await agent.registerAnonymously()
      const note = await agent.call('create_note', { title: 'Before the restart', body: '' })
      await demo.stop()
      demo = await startDemo({ kit, port: new URL(demo.url).port, data: demo.data })
      await agent.renewToken()
      assert.deepEqual((await agent.call('search_notes', { q: 'restart' })).items, [note])
    })
  })
}
