// The consent pages of every kit: its own in React, Vue, Svelte and Live, and the library's in the rest.
import assert from 'node:assert/strict'
import { after, afterEach, before, describe, test } from 'node:test'
import { launch, newPage } from '../harness/browser.mjs'
import { answer, openApproval, postJson, registerClient, revoke, startCallback } from '../harness/consent.mjs'
import { EMAIL, KITS, callOverMcp, startDemo } from '../harness/demo.mjs'
import { review } from '../harness/review.mjs'

let browser, callback
before(async () => ([browser, callback] = await Promise.all([launch(), startCallback()])))
after(() => browser.close().then(callback.stop))

for (const kit of KITS) {
  describe(kit, () => {
    let demo, page, client
    before(async () => {
      ;[demo, page] = await Promise.all([startDemo({ kit }), newPage(browser)])
      client = await registerClient(demo, callback.url, 'Editor <b>Pro</b>')
    })
    after(() => page.close().then(() => demo.stop()))
    afterEach(() => assert.deepEqual(page.problems.splice(0), []))

    test('a guest signs in, sees who asks for what, and denies', async () => {
      await openApproval(page, client.url)
      const text = await page.locator('main').innerText()
      for (const part of ['Editor <b>Pro</b>', '127.0.0.1', 'Read and search your notes', 'Write and edit your notes']) {
        assert.ok(text.includes(part), part)
      }
      await review(page, `${kit}-approve`)
      const { searchParams } = await answer(page, 'Deny')
      assert.deepEqual(['error', 'state', 'iss', 'code'].map((name) => searchParams.get(name)), ['access_denied', 'the state', demo.url, null])
    })

    test('a form tool cannot approve', async () => {
      await openApproval(page, client.url)
      const form = { ...Object.fromEntries(new URL(page.url()).searchParams), decision: 'approve' }
      const headers = { 'Sec-Fetch-Site': 'same-origin', 'Suprnova-Form-Tool': '1' }
      const refusal = await page.request.post(`${demo.url}/oauth/approve`, { form, headers })
      assert.equal(refusal.status(), 403)
      assert.match(await refusal.text(), /Only the user can give/)
    })

    test('approving grants the ticked scopes, until Revoke', async () => {
      const headers = (await page.reload()).headers()
      assert.deepEqual([headers['referrer-policy'], headers['cache-control'], headers['x-frame-options']], ['no-referrer', 'no-store', 'DENY'])
      await page.getByLabel('Write and edit your notes').uncheck()
      const posted = page.waitForRequest((request) => request.method() === 'POST').then((request) => request.allHeaders())
      const { scope, access_token } = await client.exchange(await answer(page, 'Approve'))
      // Under `no-referrer` a form's own post names no origin, and passes on `Sec-Fetch-Site` alone.
      const { origin, 'x-inertia': byScript } = await posted
      assert.equal(origin, byScript ? demo.url : 'null')
      assert.equal(scope, 'notes:read')
      const status = async (name, input) => (await callOverMcp(demo.mcp, access_token, name, input)).status
      assert.equal(await status('search_notes', { q: '' }), 200)
      assert.equal(await status('create_note', { title: 'No', body: '' }), 403)

      await page.goto(`${demo.url}/oauth/connected`)
      await page.getByText('Editor <b>Pro</b>').first().waitFor()
      await review(page, `${kit}-connected`)
      await revoke(page, demo)
      assert.equal(await status('search_notes', { q: '' }), 401)
    })

    test('a claim takes the right code only', async () => {
      const { claim } = await postJson(`${demo.url}/agent/identity`, { type: 'service_auth', login_hint: EMAIL })
      const enter = async (code) => {
        await page.locator('[name=user_code]').fill(code)
        await page.keyboard.press('Enter')
      }
      await page.goto(claim.verification_uri)
      await enter(claim.user_code === '000000' ? '000001' : '000000')
      await page.getByRole('alert').filter({ hasText: /wrong/ }).waitFor()
      await review(page, `${kit}-claim`)
      await enter(claim.user_code)
      await page.locator('[name=user_code]').waitFor({ state: 'detached' })
      await revoke(page, demo)
    })
  })
}
