// The demo as an operator runs it: its script, restarts, stopping, and two nodes on PostgreSQL.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { test } from 'node:test'
import { eventually } from '../harness/browser.mjs'
import { EMAIL, PASSWORD, TOKEN, binary, callOverMcp, cleanEnvironment, freePort, root, run, startDemo, temporaryFolder } from '../harness/demo.mjs'

/** Signs in at `address`, and resolves to the session cookie. */
async function cookieFrom(address, password = PASSWORD) {
  const body = new URLSearchParams({ email: EMAIL, password })
  const response = await fetch(`${address}/login`, { method: 'POST', body, redirect: 'manual' })
  assert.equal(response.headers.get('location'), '/notes')
  assert.match(response.headers.get('set-cookie'), /HttpOnly; SameSite=Lax/)
  return response.headers.get('set-cookie').split(';')[0]
}

async function titles(address, cookie, q = '') {
  const response = await fetch(`${address}/notes?q=${encodeURIComponent(q)}`, { headers: { cookie, accept: 'application/json' } })
  return (await response.json()).notes.map(({ title }) => title)
}

test('scripts/demo prints a password and a token, which outlast a restart with the session', async (t) => {
  const [port, data] = [await freePort(), temporaryFolder()]
  const address = `http://localhost:${port}`
  const start = async () => {
    const demo = run(join(root, 'scripts/demo'), ['--kit', 'api', '--port', port, '--data', data], { env: cleanEnvironment() })
    t.after(() => demo.stop())
    await demo.printed(new RegExp(`^Listening on ${address}\n`, 'm'))
    return [demo, demo.output().match(/DEMO_PASSWORD=(\S+)\nDEMO_TOKEN=(\S+)/).slice(1)]
  }
  const [first, [password, token]] = await start()
  const cookie = await cookieFrom(address, password)
  await callOverMcp(`${address}/mcp`, token, 'create_note', { title: 'Kept', body: '' })
  await first.stop()

  const [, secrets] = await start()
  assert.deepEqual(secrets, [password, token])
  assert.deepEqual(await titles(address, cookie), ['Kept'])
})

test('blank and quoted settings mean what the clean ones do', async (t) => {
  const env = { APP_URL: '', DATABASE_URL: '', TRUSTED_PROXIES: '', APP_ENV: '"Local"\r', APP_NAME: "'Team notes'\r", DEMO_PASSWORD: `"${PASSWORD}"\r` }
  const demo = await startDemo({ kit: 'api', env })
  t.after(() => demo.stop())
  assert.match(await (await fetch(demo.direct)).text(), /<title>Help · Team notes<\/title>/)
  await cookieFrom(demo.direct)
})

test('.env is read as people save it, or its fault is named', async () => {
  const files = [
    ['\ufeffAPP_NAME="Ноты"\r\nAPP_KEY=\'' + '$'.repeat(32) + '\'\r\nPORT=1 '],
    ['APP_NAME=A\nAPP_NAME=B', /APP_NAME twice/],
    ['# $\nAPP_NAME=Ca$h', /Line 2 /],
    ['PORT=1\nDATA_DIR=C:\\data', /after PORT/],
  ]
  for (const [text, fault] of files) {
    const cwd = temporaryFolder()
    writeFileSync(join(cwd, '.env'), text)
    const demo = run(binary('demo'), ['--kit', 'api', 'agents:list'], { cwd, env: cleanEnvironment() })
    assert.equal(await demo.exited, fault ? 1 : 0, demo.output())
    assert.match(demo.output(), fault ?? /search_help/)
  }
})

test('a version conflict names the version, so that Inertia spares a background reload', async (t) => {
  const demo = await startDemo({ env: { VITE_URL: 'http://localhost:5173' } })
  t.after(() => demo.stop())
  const answer = await fetch(demo.url, { headers: { 'x-inertia': 'true', 'x-inertia-version': 'old' } })
  assert.deepEqual([answer.status, answer.headers.has('x-inertia-version')], [409, true])
})

test('a stop signal lets a running request finish', async () => {
  const demo = await startDemo({ kit: 'api' })
  const headers = { cookie: await cookieFrom(demo.url), 'content-type': 'application/json', expect: '100-continue' }
  const slow = request(`${demo.url}/notes`, { method: 'POST', headers })
  await once(slow, 'continue')
  const stopped = demo.stop()
  await eventually(() => assert.rejects(fetch(`${demo.url}/app.css`)))
  const [response] = await once(slow.end('{"title": "Last", "body": ""}'), 'response')
  assert.equal(response.resume().statusCode, 200)
  assert.equal(await stopped, 0)
})

const postgres = process.env.TEST_POSTGRES_URL
test('two nodes that start at once on one PostgreSQL share sessions and notes', { skip: !postgres && 'TEST_POSTGRES_URL is unset' }, async (t) => {
  const name = `notes_${process.pid}_${Date.now()}`
  const created = run('psql', [postgres, '--command', `CREATE DATABASE ${name}`])
  assert.equal(await created.exited, 0, created.output())
  const env = { DATABASE_URL: Object.assign(new URL(postgres), { pathname: name }).href }
  const [one, two] = await Promise.all([startDemo({ kit: 'api', env }), startDemo({ kit: 'api', env })])
  t.after(() => Promise.all([one.stop(), two.stop()]))

  const cookie = await cookieFrom(one.url)
  const { structuredContent: note } = await callOverMcp(one.mcp, TOKEN, 'create_note', { title: 'Ärger', body: '100%' })
  await callOverMcp(two.mcp, TOKEN, 'update_note', { id: note.id, body: '50%' })
  assert.deepEqual(await titles(two.url, cookie, 'äRG'), ['Ärger'])
  assert.deepEqual(await titles(one.url, cookie, '50%'), ['Ärger'])
  assert.deepEqual(await titles(one.url, cookie, '5%'), [])

  await fetch(`${two.url}/logout`, { method: 'POST', headers: { cookie } })
  assert.equal((await fetch(`${one.url}/notes`, { headers: { cookie }, redirect: 'manual' })).status, 303)
})

test('the committed tool-schemas.ts is current', async () => {
  const file = join(root, 'kits/app/frontend/src/types/tool-schemas.ts')
  const check = run(binary('demo'), ['generate-types', '--check', '--out', file], { env: cleanEnvironment() })
  assert.equal(await check.exited, 0, check.output())
})
