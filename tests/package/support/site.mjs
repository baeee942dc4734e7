// A small site on loopback that serves the built package, and a page of Chromium on it.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { after, before } from 'node:test'
import { callTool, launch, newPage, offers } from '../../harness/browser.mjs'

export const pkg = join(import.meta.dirname, '../../../pkg')

export const html = (body, headers) => ({ type: 'text/html; charset=utf-8', body: `<!doctype html>${body}`, headers })
export const json = (value, status = 200) => ({ status, type: 'application/json', body: JSON.stringify(value) })
export const script = (body) => ({ type: 'text/javascript', body, headers: { 'cache-control': 'max-age=600' } })

/**
 * Serves `routes`, keyed like "POST /notes", where "*" takes the rest. A route is an answer or a function of the
 * request. `requests` lists each request but those for scripts, and `scripts` the paths of those.
 */
export async function serve(routes) {
  const requests = []
  const scripts = []
  let held
  const server = createServer(async (incoming, response) => {
    const { method, url, headers } = incoming
    const [path] = url.split('?')
    const request = { method, url, headers, body: await text(incoming), closed: once(response, 'close'), response }
    if (path === '/favicon.ico') return response.writeHead(204).end()
    if (path.endsWith('.js')) scripts.push(path)
    else requests.push(request)

    let route = routes[`${method} ${path}`] ?? routes['*'] ?? { status: 404 }
    if (path.startsWith('/pkg/') && !routes[`GET ${path}`])
      route = script(await readFile(join(pkg, 'dist', path.slice(5))))
    const answer = typeof route === 'function' ? await route(request) : route
    if (!answer) return
    if (headers['sec-fetch-mode'] === 'navigate') await held?.catch(() => {})
    response.writeHead(answer.status ?? 200, { ...(answer.type && { 'content-type': answer.type }), ...answer.headers })
    response.end(answer.body)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  // An agent inside the page would be unloaded before it could hand a result to the test.
  const holdingNavigation = (promise) => (held = promise)
  const close = () => server.close().closeAllConnections()
  return { url: `http://localhost:${server.address().port}`, requests, scripts, close, holdingNavigation }
}

/** Starts one browser for a file's tests, and returns the function that opens a site in it. */
export function useBrowser(start = launch) {
  let browser
  before(async () => (browser = await start()))
  after(() => browser.close())

  return async function open(t, routes, { path = '/', prepare, ...options } = {}) {
    const site = await serve(routes)
    const page = await newPage(browser, options)
    t.after(async () => {
      await page.close()
      site.close()
    })
    await prepare?.(page)
    await page.goto(site.url + path)
    return {
      ...site,
      page,
      call: (name, input) => site.holdingNavigation(callTool(page, name, input)),
      offers: (...names) => offers(page, names),
      writes: () => site.requests.filter(({ method }) => method !== 'GET'),
      describe: (name) =>
        page.evaluate(async (name) => {
          const { title, description, inputSchema, annotations } = (await document.modelContext.getTools()).find(
            (tool) => tool.name === name,
          )
          return { title, description, inputSchema, annotations }
        }, name),
    }
  }
}

/** A page whose script puts the framework-free API in `window.api`. */
export const withApi = (head = '', headers) => ({
  'GET /': html(`<head>${head}<script type="module" src="/app.js"></script></head>`, headers),
  'GET /app.js': script(`import * as root from '/pkg/index.js'
    import * as testing from '/pkg/testing.js'
    window.api = { ...root, ...testing }`),
})

/** Counts the page's calls of `registerTool`, in `window.registrations`. */
export const countRegistrations = (page) =>
  page.addInitScript(() => {
    const { registerTool } = document.modelContext
    window.registrations = 0
    document.modelContext.registerTool = function (...args) {
      window.registrations += 1
      return registerTool.apply(this, args)
    }
  })

/** Starts a call, and returns the function that cancels it as an agent would. */
export async function startCall(page, name, input = {}) {
  await page.evaluate(
    async ([name, input]) => {
      const tool = (await document.modelContext.getTools()).find((tool) => tool.name === name)
      window.calling = new AbortController()
      document.modelContext.executeTool(tool, input, { signal: window.calling.signal }).catch(() => {})
    },
    [name, input],
  )
  return () => page.evaluate(() => window.calling.abort())
}

/** Answers each of the page's dialogs, and returns the list of their questions. */
export function answerDialogs(page, yes) {
  const questions = []
  page.removeAllListeners('dialog').on('dialog', (dialog) => {
    questions.push(dialog.message())
    return yes ? dialog.accept() : dialog.dismiss()
  })
  return questions
}

export const said = (text) => ({ content: [{ type: 'text', text }] })
export const gave = (structuredContent) => ({ content: [], structuredContent })

export function assertError(result, ...patterns) {
  assert.deepEqual(Object.keys(result).sort(), ['content', 'isError'], JSON.stringify(result))
  assert.equal(result.isError, true)
  for (const pattern of patterns) assert.match(result.content[0].text, pattern)
}

/** An entry of the server's list of tools. */
export const entry = (name, route, { hints, properties = {}, ...more } = {}) => ({
  name,
  description: `The tool ${name}.`,
  inputSchema: { type: 'object', properties },
  annotations: {
    readOnlyHint: false,
    untrustedContentHint: false,
    consequentialHint: false,
    debugging: false,
    ...hints,
  },
  method: route.split(' ')[0],
  path: route.split(' ')[1],
  ...more,
})
