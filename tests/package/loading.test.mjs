import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { chromium } from 'playwright-core'
import { chromiumArguments, chromiumPath, eventually, launch } from '../harness/browser.mjs'
import { bundle } from './support/bundle.mjs'
import { form, plainPage } from './support/plain-page.mjs'
import { assertError, entry, gave, html, json, useBrowser, withApi } from './support/site.mjs'

const SEARCH = entry('search', 'GET /search', { hints: { readOnlyHint: true } })
const ECHO = `api.registerPageTool({ name: 'echo', description: 'Echo.', execute: async (input) => input,
  inputSchema: { type: 'object', properties: { text: { type: 'string' }, n: { type: 'integer', multipleOf: 2 } } } }, (state) => (window.state = state))`
const isRuntime = (path) => /(runtime|twin|document|morph)\.js$/.test(path)

describe('without WebMCP', () => {
  const open = useBrowser(() => launch({ webmcp: false }))

  async function assertSilent(t, routes, act) {
    const logged = []
    const { page, scripts } = await open(t, routes, {
      prepare: (page) => page.on('console', (message) => logged.push(message.text())),
    })
    await act?.(page)
    await page.waitForLoadState('networkidle')
    assert.deepEqual([scripts.filter(isRuntime), logged, page.problems], [[], [], []])
  }

  test('a plain page downloads no runtime and logs nothing', (t) =>
    assertSilent(t, { 'GET /': plainPage(form(''), { tools: [SEARCH] }) }))

  for (const fixture of ['hooks-react.jsx', 'hooks-vue.js', 'hooks-svelte.js']) {
    test(`${fixture} downloads no runtime, logs nothing and says why`, async (t) => {
      const routes = {
        'GET /': html('<body><script type="module" src="/app.js"></script>'),
        'GET /app.js': await bundle(fixture, 'production'),
      }
      await assertSilent(t, routes, async (page) => {
        await page.evaluate(() => window.render([{ key: 1, name: 'list_items' }]))
        await page.getByText('unsupported: This browser has no WebMCP.').waitFor()
      })
    })
  }

  test("the page's own code can call server tools, and list and run its tools", async (t) => {
    const { page } = await open(t, { ...withApi(), 'GET /search': json([1]) })
    await page.evaluate(ECHO)
    assert.deepEqual(await page.evaluate((tool) => window.api.callServerTool(tool, { q: 'a' }), SEARCH), gave([1]))
    assert.deepEqual(
      (await page.evaluate('api.listTools()')).map(({ name }) => name),
      ['echo'],
    )
    assert.deepEqual(await page.evaluate(`api.callTool('echo', { n: '2' })`), gave({ n: 2 }))
    assertError(await page.evaluate(`api.callTool('other')`), /no tool named other/)
    assert.deepEqual(await page.evaluate('[state.status, document.modelContext]'), ['unsupported', undefined])
  })

  test('a polyfill serves as WebMCP', async (t) => {
    const { page, call, offers } = await open(t, withApi(), { polyfill: true })
    await page.evaluate(`window.tool = ${ECHO}`)
    assert.deepEqual(await call('echo', { n: 2 }), gave({ n: 2 }))
    await page.evaluate('tool.remove()')
    await offers()
    assert.deepEqual(page.problems, [])
  })
})

describe('with WebMCP', () => {
  // Playwright turns the back-forward cache off.
  const open = useBrowser(() =>
    chromium.launch({
      executablePath: chromiumPath,
      args: [...chromiumArguments, '--enable-features=WebMCP'],
      ignoreDefaultArgs: ['--disable-back-forward-cache'],
    }),
  )

  test('importing loads nothing, and the first tool loads the WebAssembly alone', async (t) => {
    const { page, scripts, offers } = await open(t, withApi())
    assert.deepEqual(scripts.filter(isRuntime), [])
    await page.evaluate(`document.modelContext.waitForToolsUntil = (promise) => (window.awaited = promise); ${ECHO}`)
    await page.evaluate('awaited.then(() => {})')
    await offers('echo')
    assert.deepEqual(scripts.filter(isRuntime), ['/pkg/runtime/runtime.js'])
  })

  test('a runtime that cannot be downloaded is a state, not an exception', async (t) => {
    const { page } = await open(t, { ...withApi(), 'GET /pkg/runtime/runtime.js': { status: 404 } })
    await page.evaluate(ECHO)
    await eventually(async () => assert.match((await page.evaluate('state')).reason, /Failed to fetch/))
    assert.deepEqual(page.problems, [])
  })

  test('where the policy forbids WebAssembly, the JavaScript twin runs the same tools', async (t) => {
    const headers = { 'content-security-policy': "default-src 'self'; script-src 'self'" }
    const bundled = await open(t, withApi('', headers))
    await bundled.page.evaluate(ECHO)
    assert.deepEqual(await bundled.call('echo', { n: '4' }), gave({ n: 4 }))
    assertError(await bundled.call('echo', { n: 3 }), /^n: Must be a multiple of 2/m)
    const large = { text: 'é'.repeat(2_000_000), n: 2 }
    assert.deepEqual(await bundled.call('echo', large), gave(large), 'memory can grow')
    assert.ok(bundled.scripts.includes('/pkg/runtime/twin.js'))

    const tools = [entry('create', 'POST /notes')]
    const plain = await open(t, {
      'GET /': plainPage(form('action="/notes" method="post"'), { tools, headers }),
      '*': json({ id: 1 }),
    })
    assert.deepEqual(await plain.call('create'), gave({ id: 1 }))
    await plain.call('write', { title: 'a' })
    await eventually(() => assert.equal(plain.writes()[1].body, 'title=a&_suprnova_form_tool=1'))
    assert.ok(plain.scripts.includes('/pkg/standalone/twin.js'))
  })

  test('a page restored from the back-forward cache keeps working tools', async (t) => {
    const routes = {
      'GET /': plainPage(form('action="/next"'), { tools: [SEARCH] }),
      'GET /search': json([1]),
      // The second answer keeps the page, or its load would race the result through the protocol.
      'GET /next': ({ url }) => (url.includes('title=b') ? { status: 204 } : html('Next')),
    }
    const { page, call, requests } = await open(t, routes)
    await page.evaluate(`addEventListener('pageshow', (event) => (window.restored = event.persisted))`)
    await call('write', { title: 'a' })
    await page.waitForURL('**/next?*')

    // Playwright loses track of a restored page, so the rest goes through the DevTools protocol.
    const devtools = await page.context().newCDPSession(page)
    const run = async (expression) =>
      (await devtools.send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true })).result.value
    const callAgain = (name, input) =>
      run(`document.modelContext.getTools().then((tools) =>
        document.modelContext.executeTool(tools.find((tool) => tool.name === '${name}'), ${JSON.stringify(input)})).then(JSON.parse)`)
    await run('history.back()')
    await eventually(async () => assert.equal(await run('window.restored'), true))
    assert.deepEqual(await callAgain('search', {}), gave([1]))
    assert.equal((await callAgain('write', { title: 'b' })).isError, undefined)
    await eventually(() => assert.match(requests.at(-1).url, /title=b/))
  })
})
