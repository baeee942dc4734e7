import assert from 'node:assert/strict'
import { test } from 'node:test'
import { eventually } from '../harness/browser.mjs'
import { answerDialogs, assertError, entry, gave, json, said, startCall, useBrowser, withApi } from './support/site.mjs'

const open = useBrowser()
const id = { id: { type: 'string' } }
const LIST = [
  entry('search', 'GET /notes/{id}/search', {
    hints: { readOnlyHint: true },
    properties: { ...id, limit: { type: 'integer' } },
  }),
  entry('create', 'POST /notes', {
    properties: { limit: { type: 'integer' }, tags: { type: 'array' }, title: { type: 'string' } },
  }),
  entry('update', 'PUT /notes/{id}', { properties: id }),
  entry('remove', 'DELETE /notes/{id}', { title: 'Delete a note', hints: { consequentialHint: true }, properties: id }),
  entry('publish', 'POST /publish', { confirm: 'Publish it to everyone?' }),
]

async function start(t, answer = json({ ok: true }), { head, list = LIST, options = '' } = {}) {
  const site = await open(t, { ...withApi(head), '*': answer })
  site.requests.length = 0
  await site.page.evaluate(`window.refreshes = 0
    const refresh = () => new Promise((resolve) => setTimeout(() => resolve((refreshes += 1)), 20))
    api.registerServerTools(${JSON.stringify(list)}, { refresh, ${options} })`)
  await site.offers(...list.map(({ name }) => name))
  return { ...site, refreshes: () => site.page.evaluate('refreshes') }
}

test('a GET sends every argument in the query, and refreshes nothing', async (t) => {
  const { call, requests, refreshes } = await start(t)
  assert.deepEqual(await call('search', { id: '7', q: 'a&b é', limit: '5', gone: null }), gave({ ok: true }))
  const [{ url, headers }] = requests
  assert.equal(url, '/notes/7/search?id=7&q=a%26b%20%C3%A9&limit=5')
  assert.equal(headers['suprnova-tool-call'], 'search')
  assert.equal(headers.accept, 'application/json')
  assert.equal(await refreshes(), 0)
  assertError(await call('search', { id: '7', q: ['a'] }), /^q: /m)
  assert.equal(requests.length, 1)
})

test('a write sends converted JSON with the session, and resolves after the refresh', async (t) => {
  const { page, call, requests, refreshes } = await start(t)
  await page.evaluate(
    `document.cookie = 'session=s'; window.heard = 0; window.stop = api.onServerWrite(() => (heard += 1))`,
  )
  await call('create', { limit: '7', tags: '["a"]', title: '12' })
  assert.equal(await refreshes(), 1)
  const [{ body, headers }] = requests
  assert.deepEqual(JSON.parse(body), { limit: 7, tags: ['a'], title: '12' })
  assert.equal(headers['content-type'], 'application/json')
  assert.equal(headers.cookie, 'session=s')
  await page.evaluate('window.stop()')
  await call('create')
  assert.equal(await page.evaluate('heard'), 1)
})

test('a large integer reaches the server with every digit, or not at all', async (t) => {
  const { call, requests } = await start(t)
  assertError(await call('create', { tags: [{ id: 2 ** 53 }] }), /^tags: .* as a string/m)
  assertError(await call('update', { id: 8.9e19 }), /^id: /m)
  assertError(await call('create', { tags: '[1e999]' }), /^tags: /m)
  assert.equal(requests.length, 0)
  await call('create', { limit: '9007199254740994', tags: '[9007199254740993, 0.30000000000000004]' })
  assert.equal(requests[0].body, '{"limit":"9007199254740994","tags":["9007199254740993",0.30000000000000004]}')
  await call('create', { tags: [5.97e24] })
  assert.equal(requests[1].body, '{"tags":[5.97e+24]}')
})

test('the CSRF token is read at each call, from the meta tag or else the cookie', async (t) => {
  const { page, call, requests } = await start(t, undefined, { head: '<meta name="csrf-token" content="one">' })
  const tokens = async (change) => {
    await page.evaluate(change)
    await call('create')
    return [requests.at(-1).headers['x-csrf-token'], requests.at(-1).headers['x-xsrf-token']]
  }
  assert.deepEqual(await tokens(`document.cookie = 'NOT-XSRF-TOKEN=no'; document.cookie = 'XSRF-TOKEN=a%3Db'`), [
    'one',
    undefined,
  ])
  assert.deepEqual(await tokens(`document.querySelector('meta').content = 'two'`), ['two', undefined])
  assert.deepEqual(await tokens(`document.querySelector('meta').remove()`), [undefined, 'a=b'])
})

test('a path argument is one encoded segment, or nothing is sent', async (t) => {
  const { call, requests } = await start(t)
  for (const id of ['a/b', 'a?b=1', '%2e%2e', '\\#']) await call('update', { id })
  for (const input of [{ id: '..' }, { id: '.' }, { id: '' }, {}, { id: 2 ** 53 }])
    assertError(await call('update', input), /^id: /m)
  assert.deepEqual(
    requests.map(({ url }) => url),
    ['/notes/a%2Fb', '/notes/a%3Fb%3D1', '/notes/%252e%252e', '/notes/%5C%23'],
  )
})

test('a call stays on the origin of the page, whatever its path or the base element say', async (t) => {
  const other = await open(t, { '*': json({}) })
  other.requests.length = 0
  const host = other.url.slice('http:'.length)
  const list = [entry('absolute', `POST ${other.url}/a`), entry('slashes', `POST ${host}/a`), entry('plain', 'POST /a')]
  const { page, call, requests } = await start(t, undefined, { list })
  await page.evaluate(
    (href) => document.head.append(Object.assign(document.createElement('base'), { href })),
    other.url,
  )
  assertError(await call('absolute'), /no valid method, path/)
  await call('slashes')
  await call('plain')
  assert.deepEqual(
    requests.map(({ url }) => url),
    [`${host}/a`, '/a'],
  )
  assert.deepEqual(other.requests, [])
})

test('each kind of success gives a result that an agent can use', async (t) => {
  let answer
  const { call } = await start(t, () => answer)
  const whole = { content: [{ type: 'text', text: 'a' }], structuredContent: { a: 1 } }
  const bytes = Buffer.from([0, 128, 255])
  for (const [given, expected] of [
    [json([1], 201), gave([1])],
    [json(null), gave(null)],
    [{ type: 'Application/Vnd.Api+JSON; charset=utf-8', body: '\ufeff{"a":"é"}' }, gave({ a: 'é' })],
    [
      { type: 'application/json', body: '[9007199254740993,1e300,1234567890123456]' },
      gave(['9007199254740993', 1e300, 1234567890123456]),
    ],
    [{ type: 'application/json', body: 'not JSON' }, said('not JSON')],
    [{ type: 'application/vnd.suprnova.tool-result+json', body: JSON.stringify(whole) }, whole],
    [{ type: 'text/plain', body: 'words' }, said('words')],
    [{ type: 'text/html', body: '<p>a</p>' }, said('<p>a</p>')],
    [{ status: 204 }, said('Done.')],
    [{ status: 204, headers: { 'suprnova-tool-redirect': '/notes/7' } }, said('Done. The app redirected to /notes/7')],
    [{ type: 'image/png', body: bytes }, { content: [{ type: 'image', data: 'AID/', mimeType: 'image/png' }] }],
    [{ type: 'audio/wav', body: bytes }, { content: [{ type: 'audio', data: 'AID/', mimeType: 'audio/wav' }] }],
  ]) {
    answer = given
    assert.deepEqual(await call('create'), expected, JSON.stringify(given))
  }
  answer = { type: 'application/pdf', body: bytes }
  assert.match((await call('create')).content[0].text, /3 bytes of application\/pdf/)
})

test('each refusal is an error that says why, and refreshes nothing', async (t) => {
  let answer
  const { call, requests, refreshes } = await start(t, () => answer)
  for (const [given, ...patterns] of [
    [
      json({ message: 'Invalid.', errors: { title: ['Too long.'], 'tags[0]': ['Empty.'] } }, 422),
      /^title: Too long\.$/m,
      /^tags\[0\]: Empty\.$/m,
    ],
    [json({ message: 'Unknown tool.' }, 400), /400/, /Unknown tool\./],
    [{ status: 401 }, /sign-in/],
    [{ status: 403, type: 'text/plain', body: 'Not yours.' }, /Not yours\./],
    [{ status: 404, type: 'text/html', body: '<h1>A whole page</h1>' }, /^Nothing was found \(HTTP 404\)\.$/],
    [{ status: 429, headers: { 'retry-after': '12' } }, /after 12 s/],
    [{ status: 302, headers: { location: '/login' } }, /redirected/],
  ]) {
    answer = given
    assertError(await call('create'), ...patterns)
  }
  assert.ok(requests.every(({ url }) => url === '/notes'))
  assert.equal(await refreshes(), 0)
})

test('a failure hides the body, and refreshes, since it may have written', async (t) => {
  let answer = json({ message: 'postgres://secret' }, 500)
  const { call, refreshes } = await start(t, ({ response }) => answer ?? void response.destroy())
  assertError(await call('create'), /^The server failed \(HTTP 500\)\.$/)
  answer = undefined
  assertError(await call('create'), /may or may not have run/)
  assert.equal(await refreshes(), 2)
})

test('a refresh that fails leaves the write a success', async (t) => {
  const { call, page } = await start(t, undefined, { options: `refresh() { throw new Error('offline') }` })
  assert.deepEqual(await call('create'), gave({ ok: true }))
  assert.deepEqual(page.problems, ['suprnova-webmcp: The page was not refreshed: offline'])
})

test('cancelling a call closes its request', async (t) => {
  const { page, requests } = await start(t, () => undefined)
  const cancel = await startCall(page, 'create')
  await eventually(() => assert.equal(requests.length, 1))
  await cancel()
  await requests[0].closed
})

test('a destructive tool asks first, and a no sends nothing', async (t) => {
  const { page, call, requests } = await start(t)
  const questions = answerDialogs(page, false)
  assertError(await call('remove', { id: '7' }), /did not allow/)
  assertError(await call('publish'), /did not allow/)
  assertError(await call('remove', { id: '..' }), /^id: /m)
  assert.deepEqual(questions, ['Allow the agent to run "Delete a note"?\n\n{"id":"7"}', 'Publish it to everyone?'])
  assert.deepEqual(requests, [])
  answerDialogs(page, true)
  assert.deepEqual(await call('remove', { id: '7' }), gave({ ok: true }))
  assert.equal(requests[0].method, 'DELETE')
})

test("the app's own dialog replaces the browser's, and only true is a yes", async (t) => {
  const options = 'confirm: async (...asked) => ((window.asked = asked), window.answer())'
  const { page, call, requests } = await start(t, undefined, { options })
  for (const answer of ['() => "yes"', '() => { throw new Error() }']) {
    await page.evaluate(`void (window.answer = ${answer})`)
    assertError(await call('remove', { id: '7' }), /did not allow/)
  }
  assert.deepEqual(await page.evaluate('asked'), [
    'Allow the agent to run "Delete a note"?',
    { name: 'remove', input: { id: '7' } },
  ])
  // A yes that comes after the agent has cancelled.
  await page.evaluate(`const calling = new AbortController(); window.answer = () => (calling.abort(), true)
    api.callTool('remove', { id: '7' }, calling)`)
  assert.deepEqual(requests, [])
  await page.evaluate('void (window.answer = () => true)')
  assert.deepEqual(await call('remove', { id: '7' }), gave({ ok: true }))
})

test('an agent that can pause for the user is asked to', async (t) => {
  const { page, requests } = await start(t, undefined, { options: 'confirm: () => true' })
  assertError(
    await page.evaluate(`api.callTool('publish', {}, { requestUserInteraction: async () => false })`),
    /did not allow/,
  )
  assert.deepEqual(requests, [])
  assert.deepEqual(
    await page.evaluate(`api.callTool('publish', {}, { requestUserInteraction: (ask) => ask() })`),
    gave({ ok: true }),
  )
})

test('an input cannot reorder the question that shows it', async (t) => {
  const { page, call } = await start(t)
  const questions = answerDialogs(page, false)
  await call('remove', { id: '\u202e21' })
  assert.match(questions[0], /"\ufffd21"/)
})

test("an object of the page's own that holds itself is refused at once", { timeout: 20_000 }, async (t) => {
  const { page, requests } = await start(t)
  const result = await page.evaluate(`const note = {}; note.parent = note.first = note
    api.callServerTool(${JSON.stringify(LIST[1])}, { note })`)
  assertError(result, /64 levels/)
  assert.equal(requests.length, 0)
})
