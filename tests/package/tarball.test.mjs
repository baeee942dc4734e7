import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { after, test } from 'node:test'
import { promisify } from 'node:util'
import { build, createServer } from 'vite'
import webpack from 'webpack'
import { callTool } from '../harness/browser.mjs'
import { packedApp } from './support/packed-app.mjs'
import { gave, html, script, useBrowser } from './support/site.mjs'

const open = useBrowser()
const app = packedApp()
after(app.remove)

const PATH = ['../node_modules/.bin', '../../node_modules/.bin'].map((folder) => join(import.meta.dirname, folder))

/** Runs a program in the app, and returns all that it printed. */
function succeeds(program, ...args) {
  const env = { ...process.env, NO_COLOR: '1', PATH: [...PATH, process.env.PATH].join(delimiter) }
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd: app.folder, env, encoding: 'utf8' })
  assert.equal(status, 0, error ?? stdout + stderr)
  return stdout + stderr
}

async function assertToolWorks(page) {
  assert.deepEqual(await callTool(page, 'list_cart_items', { limit: 1 }), gave({ items: ['a'] }))
  const loaded = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name))
  assert.deepEqual([loaded.filter((url) => url.includes('twin')), page.problems], [[], []])
}

const scriptsIn = (folder, prefix) =>
  Object.fromEntries(
    readdirSync(folder).map((file) => [`GET ${prefix}${file}`, script(readFileSync(join(folder, file)))]),
  )

test('publint finds nothing', () => assert.match(succeeds('publint', '--strict', app.tarball), /All good/))

test('the types are right for each way to resolve a module', () =>
  assert.match(succeeds('attw', app.tarball), /No problems found/))

test('inputs and outputs are inferred from their schemas', () => {
  const compilerOptions = { strict: true, noEmit: true, skipLibCheck: true, module: 'preserve', types: [] }
  writeFileSync(join(app.folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['types.ts'] }))
  assert.equal(succeeds('tsc'), '')
})

test('on a server, importing and rendering do nothing and print nothing', () => {
  assert.equal(succeeds('node', 'server-render.js'), '')
  assert.match(readFileSync(join(app.installed, 'dist/react.js'), 'utf8'), /^'use client'/)
})

test('a component test passes under Vitest with jsdom', () => {
  const printed = succeeds('vitest', 'run', '--environment=jsdom', 'vitest.spec')
  assert.match(printed, /1 passed/)
  assert.doesNotMatch(printed, /stderr/)
})

test('a component test passes under Jest with jsdom', () => {
  const printed = succeeds('jest', '--env=jsdom', '--no-watchman', 'jest.spec')
  assert.match(printed, /1 passed/)
  assert.doesNotMatch(printed, /console\./)
})

test("a bare app works in Vite's dev server", async (t) => {
  const server = await createServer({
    root: app.folder,
    configFile: false,
    logLevel: 'warn',
    server: { port: 0, host: '127.0.0.1' },
  })
  t.after(() => server.close())
  await server.listen()
  const { page } = await open(t, { 'GET /': html('') })
  await page.goto(server.resolvedUrls.local[0])
  await assertToolWorks(page)
  assert.ok(readdirSync(join(app.folder, 'node_modules/.vite/deps')).includes('suprnova-webmcp_react.js'))
})

test('a bare app works when Vite has built it', async (t) => {
  await build({ root: app.folder, configFile: false, logLevel: 'warn' })
  const index = { type: 'text/html', body: readFileSync(join(app.folder, 'dist/index.html')) }
  const { page } = await open(t, { 'GET /': index, ...scriptsIn(join(app.folder, 'dist/assets'), '/assets/') })
  await assertToolWorks(page)
})

test('a bare app works when webpack has built it', async (t) => {
  const path = join(app.folder, 'webpack')
  const stats = await promisify(webpack)({
    mode: 'development',
    context: app.folder,
    entry: './main.js',
    output: { path },
  })
  assert.deepEqual([stats.compilation.errors, stats.compilation.warnings], [[], []])
  const { page } = await open(t, {
    'GET /': html('<main></main><script src="/main.js"></script>'),
    ...scriptsIn(path, '/'),
  })
  await assertToolWorks(page)
})
