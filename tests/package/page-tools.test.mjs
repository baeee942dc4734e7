import assert from 'node:assert/strict'
import { test } from 'node:test'
import { eventually } from '../harness/browser.mjs'
import { bundle } from './support/bundle.mjs'
import { assertError, gave, html, said, startCall, useBrowser, withApi } from './support/site.mjs'

const open = useBrowser()

/** Registers the tool `tool`, with the options that `options` makes in the page. */
async function start(t, options, routes) {
  const site = await open(t, { ...withApi(), ...routes })
  await site.page.evaluate(`window.states = []; window.calls = 0
    window.tool = api.registerPageTool({ name: 'tool', description: 'A tool.', ...(${options})() }, (state) => states.push(state))`)
  return site
}

const note = () => ({
  inputSchema: {
    type: 'object',
    properties: {
      title: { type: 'string', maxLength: 5 },
      limit: { type: 'integer' },
      draft: { type: 'boolean' },
      tags: { type: 'array', items: { type: 'string', pattern: '^\\p{Ll}+$' } },
    },
    required: ['title'],
  },
  execute: (input) => ((window.calls += 1), input),
})

test('the browser gets the title, the schema and all four hints', async (t) => {
  const { offers, describe } = await start(t, () => ({ title: 'Title', consequential: true, debugging: true }))
  await offers('tool')
  assert.deepEqual(await describe('tool'), {
    title: 'Title',
    description: 'A tool.',
    inputSchema: { type: 'object', properties: {} },
    annotations: { readOnlyHint: false, untrustedContentHint: false, consequentialHint: true, debugging: true },
  })
})

test('the browser gets the origins that a tool is exposed to', async (t) => {
  const { page } = await start(t, () => ({ exposedTo: ['http://insecure.example'] }))
  await eventually(async () =>
    assert.match((await page.evaluate('states.at(-1)')).reason, /Cannot register the tool tool: .*(origin|exposedTo)/i),
  )
})

test('invalid input names each field, and the callback never runs', async (t) => {
  const { call, page } = await start(t, note)
  assertError(await call('tool', {}), /^title: /m)
  assertError(
    await call('tool', { title: 'too long', limit: '1.5', tags: ['é', 'B'] }),
    /^title: /m,
    /^limit: /m,
    /^tags\[1\]: /m,
  )
  assertError(
    await call('tool', { title: 'a', deep: JSON.parse('['.repeat(100) + ']'.repeat(100)) }),
    /at most 64 levels/,
  )
  assert.equal(await page.evaluate('calls'), 0)
})

test('stringified arguments are converted where the schema excludes strings', async (t) => {
  const { call } = await start(t, note)
  const result = await call('tool', { limit: '7', draft: 'false', tags: '["a"]', title: '12' })
  assert.deepEqual(result, gave({ limit: 7, draft: false, tags: ['a'], title: '12' }))
  assert.deepEqual(await call('tool', { title: '😀😀😀😀😀', limit: null }), gave({ title: '😀😀😀😀😀' }))
})

test('a member named __proto__ stays data', async (t) => {
  const { page, offers } = await start(t, note)
  await offers('tool')
  const result = await page.evaluate(`api.callTool('tool', JSON.parse('{"__proto__":{"title":"a"},"limit":"1"}'))`)
  assertError(result, /^title: /m)
})

test('what a callback throws reaches the agent without a stack', async (t) => {
  const { call, page } = await start(t, () => ({
    execute({ how }) {
      if (how === 'reject') return Promise.reject(new Error('note 7 is archived'))
      throw how === 'text' ? 'note 7 is archived' : new Error('note 7 is archived')
    },
  }))
  for (const how of ['throw', 'reject', 'text'])
    assert.deepEqual(await call('tool', { how }), { ...said('note 7 is archived'), isError: true })
  assert.deepEqual(page.problems, [])
})

test('whatever a callback returns crosses as plain JSON', async (t) => {
  const { call } = await start(t, () => ({ execute: ({ code }) => (0, eval)(`(${code})`) }))
  const image = { content: [{ type: 'image', data: 'AA==', mimeType: 'image/png' }] }
  const record = { id: 1, content: [{ type: 'text', text: 'a' }] }
  for (const [code, expected] of [
    ['"words"', said('words')],
    ['undefined', said('Done.')],
    ['null', gave(null)],
    ['Promise.resolve([0, false])', gave([0, false])],
    [
      '{ map: new Map([["a", new Set([1])]]), at: new Date(0) }',
      gave({ map: { a: [1] }, at: '1970-01-01T00:00:00.000Z' }),
    ],
    ['[5n, 9007199254740993n]', gave([5, '9007199254740993'])],
    [JSON.stringify(image), image],
    [JSON.stringify(record), gave(record)],
  ]) {
    assert.deepEqual(await call('tool', { code }), expected, code)
  }
  assertError(await call('tool', { code: 'window' }), /The tool ran, but its result is not JSON/)
})

test('a tool that removes itself still answers, and stays listed until it has', async (t) => {
  const { call, offers } = await start(t, () => ({
    async execute() {
      window.tool.remove()
      await new Promise((resolve) => setTimeout(resolve, 50))
      return (await document.modelContext.getTools()).map(({ name }) => name)
    },
  }))
  assert.deepEqual(await call('tool'), gave(['tool']))
  await offers()
})

test('a tool that removes itself and returns at once still answers', async (t) => {
  const { call, offers } = await start(t, () => ({ execute: () => (window.tool.remove(), 'gone') }))
  assert.deepEqual(await call('tool'), said('gone'))
  await offers()
})

test('a tool that navigates away still answers', async (t) => {
  const leave = () => ({ execute: () => ((location.href = '/next'), 'leaving') })
  const { page, offers } = await start(t, leave, { 'GET /next': html('next') })
  await offers('tool')
  // An agent outside the page, since one inside would leave with it.
  const devtools = await page.context().newCDPSession(page)
  await devtools.send('WebMCP.enable')
  const responded = new Promise((resolve) => devtools.on('WebMCP.toolResponded', resolve))
  const { frameTree } = await devtools.send('Page.getFrameTree')
  await devtools.send('WebMCP.invokeTool', { frameId: frameTree.frame.id, toolName: 'tool', input: {} })
  assert.deepEqual((await responded).output, said('leaving'))
  await page.waitForURL('**/next')
})

test('the callback hears when the agent cancels', async (t) => {
  const { page, offers } = await start(t, () => ({
    execute: (_, { signal }) =>
      new Promise((resolve) => ((window.calls += 1), (signal.onabort = () => resolve((window.heard = true))))),
  }))
  await offers('tool')
  const cancel = await startCall(page, 'tool')
  await page.waitForFunction('calls')
  await cancel()
  await page.waitForFunction('window.heard')
})

test('a keyword that is not enforced gets one warning', async (t) => {
  const options = () => ({ inputSchema: { type: 'object', properties: { to: { type: 'string', format: 'email' } } } })
  const { page, offers } = await start(t, options)
  await offers('tool')
  await page.evaluate(`tool.update({ name: 'tool', description: 'A tool.', ...(${options})() })`)
  assert.deepEqual(page.problems, ['suprnova-webmcp: The input of tool is not checked against format'])
})

test('a definition that no browser takes is reported, never thrown, and can be mended', async (t) => {
  const { page, offers } = await start(t, () => ({ name: 'two words' }))
  const reason = (pattern) =>
    eventually(async () => assert.match((await page.evaluate('states.at(-1)')).reason, pattern))
  await reason(/two words: A name is 1 to 128/)
  await page.evaluate(`tool.update({ name: 'tool' })`)
  await reason(/needs a description/)
  await page.evaluate(
    `const inputSchema = {}; inputSchema.not = inputSchema; tool.update({ name: 'tool', description: 'A.', inputSchema })`,
  )
  await reason(/must be JSON objects/)
  await offers()
  await page.evaluate(`tool.update({ name: 'tool', description: 'A.' })`)
  await offers('tool')
})

test('a name that other code has registered is reported, and left alone', async (t) => {
  const { page, call } = await start(t, () => {
    document.modelContext.registerTool({ name: 'tool', description: 'Theirs.', execute: () => '"theirs"' })
  })
  await eventually(async () =>
    assert.match((await page.evaluate('states.at(-1)')).reason, /Another tool on this page has the name tool/),
  )
  await page.evaluate('tool.remove()')
  assert.equal(await call('tool'), 'theirs')
})

test('a Standard Schema describes, converts, checks and transforms the input', async (t) => {
  const routes = {
    'GET /': html('<script type="module" src="/app.js"></script>'),
    'GET /app.js': await bundle('standard-schemas.js'),
  }
  const { page, call, offers, describe } = await open(t, routes)
  await offers('zod', 'valibot')
  for (const name of ['zod', 'valibot']) {
    assert.deepEqual((await describe(name)).inputSchema.required, ['lines'])
    assert.deepEqual(await call(name, { lines: '[]' }), gave({ count: 5, lines: [] }))
    assertError(await call(name, { lines: [{ text: 'ok' }, { text: 'a' }] }), /^lines\[1\]\.text: Too short$/m)
  }
  const states = await page.evaluate('states')
  assert.match(states.bare_valibot.reason, /toStandardJsonSchema/)
  assert.match(states.indescribable.reason, /Date cannot be represented/)
})

test('a Standard Schema is turned into JSON Schema once, however often its tool is updated', async (t) => {
  const options = () => {
    window.conversions ??= 0
    const input = () => ((window.conversions += 1), { type: 'object' })
    window.schema ??= { '~standard': { jsonSchema: { input }, validate: (value) => ({ value }) } }
    return { inputSchema: window.schema }
  }
  const { page, offers } = await start(t, options)
  await offers('tool')
  await page.evaluate(`tool.update({ name: 'tool', description: 'Another text.', ...(${options})() })`)
  assert.equal(await page.evaluate('conversions'), 1)
})
