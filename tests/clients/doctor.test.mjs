// `suprnova doctor` against the demo, behind a proxy that each test breaks in one way.
import assert from 'node:assert/strict'
import { after, beforeEach, test } from 'node:test'
import { TOKEN, binary, freePort, run, startDemo } from '../harness/demo.mjs'
import { startExample } from './conformance/server.mjs'
import { startProxy } from './doctor/proxy.mjs'

const proxy = await startProxy()
const demo = await startDemo({ kit: 'api', env: { APP_URL: proxy.url } })
after(() => Promise.all([demo.stop(), proxy.stop()]))
beforeEach(() => proxy.reset(demo.direct))

async function doctor(...args) {
  const program = run(binary('suprnova'), ['doctor', ...args], { env: {} })
  const code = await program.exited
  const output = program.output()
  return { code, output, faults: output.match(/^FAULT .*\n +Fix: .*/gm) ?? [] }
}

/** The run fails, and every fault that it names is this one. */
async function assertFault(pattern, ...args) {
  const { code, output, faults } = await doctor(...(args.length ? args : [proxy.url]))
  assert.ok(code === 1 && faults.length > 0 && faults.every((fault) => pattern.test(fault)), output)
}

/** A second proxy, to a server that lasts for one test. */
async function behindProxy(t, start) {
  const front = await startProxy()
  const server = await start(front.url)
  t.after(() => Promise.all([server.stop(), front.stop()]))
  front.reset(server.direct ?? server.url)
  return front
}

const page = { headers: { 'content-type': 'text/html' }, body: '<!doctype html><div id="app"></div>' }
const isWellKnown = (request) => request.path.includes('/.well-known/')

test('finds nothing wrong with the demo, and calls no tool', async () => {
  const { code, output } = await doctor(proxy.url, '--token', TOKEN, '--origin', proxy.url)
  assert.match(output, /agrees on the issuer[^]*5 tools listed[^]*\n0 faults, 0 warnings\n$/)
  assert.equal(code, 0)
  const posts = proxy.requests.filter((request) => !['GET', 'OPTIONS'].includes(request.method))
  const sent = new Set(posts.map((request) => `${request.path} ${JSON.parse(request.body).method}`))
  assert.deepEqual([...sent].sort(), ['/mcp initialize', '/mcp server/discover', '/mcp tools/list'])
  assert.ok(proxy.requests.every((request) => request.path === '/mcp' || !request.headers.authorization))
})

test('finds an app under a prefix, from its address as people type it', async (t) => {
  const front = await behindProxy(t, (url) => startDemo({ kit: 'api', env: { APP_URL: `${url}/team` } }))
  front.answer = (request) => !request.path.startsWith('/team/') && { status: 404 }
  for (const typed of [`${front.url}/team/`, `${front.url.replace('http://', '')}/team/mcp`]) {
    assert.match((await doctor(typed)).output, /team\/.well-known\/openid-configuration agrees[^]*\n0 faults, 0 warnings\n$/)
  }
})

test('names a wrong APP_URL, and does not go there', async () => {
  await assertFault(new RegExp(`APP_URL is wrong.*\n.*Set APP_URL=${demo.direct},`), demo.direct)
  assert.deepEqual(proxy.requests, [])
})

test('names an APP_URL that lacks the prefix', async () => {
  proxy.answer = (request) => !request.path.startsWith('/team/') && { status: 404 }
  proxy.rewrite = (request) => (request.path = request.path.replace('/team', ''))
  await assertFault(new RegExp(`APP_URL is wrong.*\n.*Set APP_URL=${proxy.url}/team,`), `${proxy.url}/team`)
})

test('names a host that APP_URL does not', async () => {
  proxy.rewrite = ({ headers }) => (headers.host = 'app.example')
  await assertFault(/refuses the host.*\n.*Set APP_URL/)
})

for (const [header, pattern] of [
  ['authorization', /a proxy drops the `Authorization` header/],
  ['mcp-method', /drops or changes the `Mcp-\*` headers/],
  ['origin', /drops or rewrites `Origin`/],
]) {
  test(`names a proxy that drops ${header}`, async () => {
    proxy.rewrite = ({ headers }) => Reflect.deleteProperty(headers, header)
    await assertFault(pattern)
  })
}

test('names a dropped Authorization where guests are refused too', async () => {
  const headers = { 'www-authenticate': `Bearer resource_metadata="${proxy.url}/.well-known/oauth-protected-resource/mcp"` }
  proxy.answer = (request) => request.method === 'POST' && !request.headers.origin && { status: 401, headers }
  await assertFault(/a proxy drops the `Authorization` header/)
})

test('names a proxy that drops the challenge', async () => {
  proxy.edit = ({ headers }) => delete headers['www-authenticate']
  await assertFault(/no `WWW-Authenticate: Bearer`/)
})

for (const document of ['', 'oauth-authorization-server']) {
  test(`names a fallback page that swallows /.well-known/${document}`, async () => {
    proxy.answer = (request) => request.path.startsWith(`/.well-known/${document}`) && page
    await assertFault(/fallback page swallows \/.well-known/)
  })
}

test('names a proxy that refuses paths with a dot', async () => {
  proxy.answer = (request) => isWellKnown(request) && { status: 403 }
  await assertFault(/There is no metadata.*\n.*starts with a dot/)
})

test('names an issuer that disagrees with its own metadata', async () => {
  proxy.edit = (answer) => (answer.body = answer.body.replace(`"issuer":"${proxy.url}"`, `"issuer":"${proxy.url}/"`))
  await assertFault(/is for the issuer/)
})

test('names an issuer without PKCE', async () => {
  proxy.edit = (answer) => (answer.body = answer.body.replace('"S256"', '"plain"'))
  await assertFault(/lacks "S256"/)
})

test('names a browser client that is not allowed, and CORS that a proxy doubles', async () => {
  await assertFault(/\.allow_origin\("https:\/\/assistant.example"\)/, proxy.url, '--origin', 'https://assistant.example')
  proxy.edit = ({ headers }) => (headers['access-control-allow-origin'] = ['*', '*'])
  const { code, output } = await doctor(proxy.url)
  assert.match(output, /^warn .*oauth\/token has no usable CORS header/m)
  assert.equal(code, 0)
})

test('says when there is no endpoint, or no server', async () => {
  proxy.answer = () => page
  await assertFault(/200 OK with an HTML page. That is no MCP endpoint/)
  await assertFault(/did not answer: Connection refused/, `127.0.0.1:${await freePort()}`)
})

test('follows no redirect', async () => {
  proxy.answer = () => ({ status: 307, headers: { location: `${proxy.url}/login` } })
  await assertFault(/307 Temporary Redirect to/)
  assert.equal(proxy.requests.length, 1)
})

test('names the hand-written schema of an app that has no sign-in', async (t) => {
  const front = await behindProxy(t, startExample)
  const { output, faults } = await doctor(front.url)
  assert.match(output, /names no authorization server[^]*^warn .*input.address is a `\$ref`/m)
  assert.match(faults.join(), /^FAULT +Tool `json_schema_2020_12_tool`: input is a union.*\n.*$/)
})

test('stops reading a huge answer and an endless list', async () => {
  proxy.answer = () => ({ body: ' '.repeat(5 << 20) })
  await assertFault(/more than 4 MiB/)
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, result: { tools: [], nextCursor: 'more' } })
  proxy.answer = (request) => request.body.includes('tools/list') && { body }
  await assertFault(/has not ended after 20 pages/)
})

test('prints a server’s words as one short line of text, without the token', async () => {
  const name = `\u001b]0;title\u0007\u009b2J\u202e\nFAULT ${TOKEN} ${'x'.repeat(9000)}`
  proxy.edit = (answer) => (answer.body = answer.body.replace('"name":"Notes"', `"name":${JSON.stringify(name)}`))
  const { output, faults } = await doctor(proxy.url, '--token', `Bearer ${TOKEN}`)
  assert.ok(output.includes(String.raw`\u{1b}]0;title\u{7}\u{9b}2J\u{202e}\nFAULT [token] xxx`), output)
  assert.doesNotMatch(output.replaceAll('\n', ''), /[\p{Cc}\p{Cf}]|x{600}/u)
  assert.deepEqual(faults, [])
})
