// Each official client drives the live kit's tally, with no browser.
import assert from 'node:assert/strict'
import { after, before, test } from 'node:test'
import { launch, newPage } from '../harness/browser.mjs'
import { approve, registerClient, startCallback } from '../harness/consent.mjs'
import { TOKEN, startDemo } from '../harness/demo.mjs'
import { CLIENTS } from './drivers.mjs'

let demo, otherToken
before(async () => {
  demo = await startDemo({ kit: 'live' })
  // Another caller: the same user, through a client that they approve.
  const [browser, callback] = await Promise.all([launch(), startCallback()])
  try {
    const other = await registerClient(demo, callback.url)
    otherToken = (await other.exchange(await approve(await newPage(browser), other.url))).access_token
  } finally {
    await browser.close().then(callback.stop)
  }
})
after(() => demo.stop())

for (const [name, connect] of Object.entries(CLIENTS)) {
  test(`${name} mounts a tally, acts by handle, and is refused an old or a foreign one`, async (t) => {
    const [client, other] = await Promise.all([TOKEN, otherToken].map((token) => connect({ url: demo.mcp, token })))
    t.after(() => Promise.all([client.close(), other.close()]))
    const add = (caller, start, amount) => caller.call('add_to_tally', { ...start, arguments: { amount } })
    const refused = async (call, words) => {
      const { isError, content } = await call
      assert.ok(isError)
      assert.match(content[0].text, words)
    }
    const live = (await client.list()).filter((tool) => /tally|counter/.test(tool.name))
    assert.deepEqual(live.map((tool) => tool.name), ['add_to_tally'])

    const { handle, expiresAt, ...first } = (await add(client, { mount: { start: 5 } }, 2)).structuredContent
    assert.deepEqual(first, { outcome: 'accepted', state: { count: 7 } })
    assert.ok(Date.parse(expiresAt) > Date.now())
    const second = (await add(client, { handle }, 3)).structuredContent

    await refused(add(client, { handle }, 100), /409.*stale/)
    await refused(add(other, { handle: second.handle }, 100), /403.*another caller/)
    await refused(add(client, { mount: { start: 100 } }, 1), /403.*policy/)
    assert.deepEqual((await add(client, { handle: second.handle }, 1)).structuredContent.state, { count: 11 })
  })
}
