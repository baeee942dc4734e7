import assert from 'node:assert/strict'
import { before, describe, test } from 'node:test'
import { eventually } from '../harness/browser.mjs'
import { bundle } from './support/bundle.mjs'
import { countRegistrations, gave, html, useBrowser } from './support/site.mjs'

const open = useBrowser()
const list = (more) => ({ key: 1, name: 'list_items', items: ['a'], ...more })

for (const fixture of ['hooks-react.jsx', 'hooks-vue.js', 'hooks-svelte.js']) {
  describe(fixture, () => {
    let app
    before(async () => (app = await bundle(fixture)))

    async function start(t, headers) {
      const routes = {
        'GET /': html('<body><script type="module" src="/app.js"></script>', headers),
        'GET /app.js': app,
      }
      const site = await open(t, routes, { prepare: countRegistrations })
      return {
        ...site,
        render: (...lists) => site.page.evaluate((lists) => window.render(lists), lists),
        shows: (...states) =>
          eventually(async () => assert.deepEqual(await site.page.locator('output').allTextContents(), states)),
        registrations: () => site.page.evaluate(() => window.registrations),
      }
    }

    test('a call sees the newest render, and the tool is registered once', async (t) => {
      const { render, shows, call, registrations, page } = await start(t)
      await render(list())
      await shows('registered')
      await render(list({ items: ['a', 'b'] }))
      assert.deepEqual(await call('list_items'), gave({ items: ['a', 'b'] }))
      assert.equal(await registrations(), 1)
      assert.deepEqual(page.problems, [])
    })

    test('mounting, unmounting and mounting again at once leaves one working tool', async (t) => {
      const { page, shows, offers, call } = await start(t)
      // The first round runs while the runtime loads, the second while the browser has not answered.
      for (const key of [1, 2]) {
        await page.evaluate(
          async (list) => {
            for (const lists of [[], [list], [], [list]]) await window.render(lists)
          },
          list({ key, items: [key] }),
        )
        await shows('registered')
        await offers('list_items')
        assert.deepEqual(await call('list_items'), gave({ items: [key] }))
      }
      assert.deepEqual(page.problems, [])
    })

    test('a component that replaces another takes the name without a gap', async (t) => {
      const { render, shows, call, registrations, page } = await start(t)
      await render(list())
      await shows('registered')
      await render(list({ key: 2, items: ['b'] }))
      await shows('registered')
      assert.deepEqual(await call('list_items'), gave({ items: ['b'] }))
      assert.equal(await registrations(), 1)
      assert.deepEqual(page.problems, [])
    })

    test('two components with one name both render, and the second gets it when the first leaves', async (t) => {
      const { render, shows, call, page } = await start(t)
      const second = list({ key: 2, items: ['b'] })
      await render(list(), second)
      await shows('registered', 'failed: Another tool on this page has the name list_items')
      await render(list({ description: 'Changed.' }), second)
      assert.deepEqual(await call('list_items'), gave({ items: ['a'] }))
      await render(second)
      await shows('registered')
      assert.deepEqual(await call('list_items'), gave({ items: ['b'] }))
      assert.deepEqual(page.problems, ['suprnova-webmcp: Another tool on this page has the name list_items'])
    })

    test('the browser follows a new name or description, `enabled`, and the unmount', async (t) => {
      const { render, shows, offers, describe } = await start(t)
      await render(list())
      await offers('list_items')
      await render(list({ name: 'renamed' }))
      await offers('renamed')
      await render(list({ name: 'renamed', description: 'New words.' }))
      await eventually(async () => assert.equal((await describe('renamed')).description, 'New words.'))
      await render(list({ enabled: false }))
      await shows('disabled')
      await offers()
      await render(list({ enabled: true }))
      await shows('registered')
      await render()
      await offers()
    })

    test('a page that may not use tools says so', async (t) => {
      const { render, shows } = await start(t, { 'permissions-policy': 'tools=()' })
      await render(list())
      await shows('failed: The Permissions-Policy of this page does not allow tools.')
    })

    if (fixture.includes('vue')) {
      test('a component that is kept alive offers its tool only while it shows', async (t) => {
        const { page, offers } = await start(t)
        for (const key of ['first', 'second', 'first']) {
          await page.evaluate((props) => window.renderKeptAlive(props), list({ key, name: key }))
          await offers(key)
        }
      })
    }
  })
}
