// Each official client signs in by OAuth, with a real browser doing the user's part.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { launch, newPage } from '../harness/browser.mjs'
import { approve, registerClient, revoke, startCallback } from '../harness/consent.mjs'
import { freePort, root, run, startDemo, storedNotes } from '../harness/demo.mjs'
import { startDemoBehindProxy } from '../harness/proxy.mjs'
import { CLIENTS } from './drivers.mjs'

const SITES = {
  'at the root, with the React kit’s pages': () => startDemo(),
  'under a prefix behind nginx, with the library’s pages': () => startDemoBehindProxy({ kit: 'api' }),
}

let browser, callback
before(async () => ([browser, callback] = await Promise.all([launch(), startCallback()])))
after(() => browser.close().then(callback.stop))

for (const [site, start] of Object.entries(SITES)) {
  describe(site, () => {
    for (const [name, connect] of Object.entries(CLIENTS)) {
      test(`${name} signs in, writes, refreshes and is cut off by Revoke`, async (t) => {
        const [demo, page] = await Promise.all([start(), newPage(browser)])
        t.after(() => page.close().then(() => demo.stop()))
        let approvals = 0
        const authorize = (url) => (approvals++ ? Promise.reject(new Error('asked to sign in again')) : approve(page, url))
        const client = await connect({ url: demo.mcp, redirect: callback.url, authorize })
        t.after(client.close)

        // The first 401 is the read tool's, and that one sign-in also serves writing.
        assert.deepEqual((await client.call('search_notes', { q: '' })).structuredContent, { items: [] })
        await client.call('create_note', { title: 'Before', body: '' })
        assert.equal(await client.refresh(), true)
        await client.call('create_note', { title: 'After', body: '' })

        await revoke(page, demo)
        await assert.rejects(client.call('create_note', { title: 'Revoked', body: '' }), /asked to sign in again/)
        assert.deepEqual((await storedNotes(demo, '')).map(({ title }) => title), ['After', 'Before'])
        assert.deepEqual(page.problems, [])
      })
    }

    test('both authorization scenarios of the conformance suite pass', async (t) => {
      const [demo, page, port] = await Promise.all([start(), newPage(browser), freePort()])
      t.after(() => page.close().then(() => demo.stop()))
      const { id } = await registerClient(demo, `http://127.0.0.1:${port}/callback`)
      const options = ['--url', demo.url, '--client-id', id, '--resource', demo.mcp, '--port', port]
      const suite = run(join(root, 'node_modules/.bin/conformance'), ['authorization', ...options])
      t.after(() => suite.stop())
      const [, url] = await suite.printed(/(http\S+\/oauth\/authorize\?\S+)\s/)
      await approve(page, url)
      assert.equal(await suite.exited, 0, suite.output())
      assert.match(suite.output(), /Total: 3 passed, 0 failed/)
    })
  })
}
