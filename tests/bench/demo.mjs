// Calls through the demo's whole middleware stack, and its Live components, in a release build.
import assert from 'node:assert/strict'
import { launch, newPage, signIn } from '../harness/browser.mjs'
import { PASSWORD, TOKEN, callOverMcp } from '../harness/demo.mjs'
import { compare, median, medianMilliseconds, prepare } from './lib/load.mjs'
import { program } from './lib/programs.mjs'
import { fill, mcp } from './lib/requests.mjs'
import { scratch, startProgram } from './lib/servers.mjs'

/** One caller's default budget allows 120 calls, so each figure gets a demo of its own. */
const CALLS = 100
let started = 0

async function withDemo(measure) {
  const env = { APP_ENV: 'local', TRUSTED_PROXIES: '127.0.0.1', DEMO_PASSWORD: PASSWORD, DEMO_TOKEN: TOKEN }
  const demo = await startProgram(program('demo'), ['--kit=live', '--port=0', `--data=${scratch}/demo-${started++}`], env)
  return measure(demo).finally(demo.stop)
}

async function call(demo, name, input) {
  const { structuredContent } = await callOverMcp(`${demo.url}/mcp`, TOKEN, name, input)
  assert.ok(structuredContent)
  return structuredContent
}

async function publicSearch(demo) {
  const headers = { 'x-forwarded-for': 'ADDRESS' }
  const hasItems = ({ items }) => assert.ok(items.length > 0)
  const tool = mcp('tools/call', { name: 'search_help', arguments: { q: 'agent' } }, (result) => hasItems(result.structuredContent), { headers })
  const click = { method: 'GET', path: '/help/search?q=agent', headers: { ...headers, accept: 'application/json' }, check: (text) => hasItems(JSON.parse(text)) }
  const { microseconds } = await compare({ tool: await prepare(demo, tool), click: await prepare(demo, click) }, 5)
  return { demo_public_call_us: microseconds('tool'), demo_public_click_us: microseconds('click') }
}

const createNote = (bytes) => (demo) =>
  medianMilliseconds(CALLS, () => call(demo, 'create_note', { title: 'Note', body: fill('Some words. ', bytes) }))

function headless(demo) {
  let start = { mount: { start: 0 } }
  return medianMilliseconds(CALLS, async (n) => {
    const { handle, state } = await call(demo, 'add_to_tally', { ...start, arguments: { amount: 1 } })
    assert.equal(state.count, n + 1)
    start = { handle }
  })
}

/** From a click until the new count shows. */
async function liveClick(demo) {
  const browser = await launch()
  try {
    const page = await newPage(browser)
    await signIn(page, demo)
    await page.goto(`${demo.url}/counters`)
    const times = await page.getByRole('region', { name: 'Left counter' }).evaluate(async (counter, clicks) => {
      const times = []
      while (times.length < clicks) {
        const start = performance.now()
        const changed = new Promise((done) => new MutationObserver(done).observe(counter.querySelector('output'), { subtree: true, characterData: true, childList: true }))
        counter.querySelector('button').click()
        await changed
        times.push(performance.now() - start)
      }
      return times
    }, CALLS)
    return median(times)
  } finally {
    await browser.close()
  }
}

export const measure = async () => ({
  ...(await withDemo(publicSearch)),
  demo_create_note_ms: await withDemo(createNote(2000)),
  demo_create_note_10x_ms: await withDemo(createNote(20_000)),
  live_headless_ms: await withDemo(headless),
  live_click_ms: await withDemo(liveClick),
})
