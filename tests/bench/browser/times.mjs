// Prints, as one JSON object, the time of a call and of registering 64 tools, each over that of bare `registerTool`.
// Each figure is the median ratio of rounds in shuffled order, since only times within a round compare.
import assert from 'node:assert/strict'
import { parseArgs } from 'node:util'
import { launch } from '../../harness/browser.mjs'
import { html, script, serve } from '../../package/support/site.mjs'
import { buildApp } from './apps.mjs'

const { values } = parseArgs({ options: { quick: { type: 'boolean' } } })
const ROUNDS = values.quick ? 5 : 21
const HOOKS = ['bare', 'suprnova', 'usewebmcp']

/** Runs in a freshly loaded page. */
async function measure({ tools, warmUp, calls }) {
  const context = document.modelContext
  const start = performance.now()
  window.mount(Array.from({ length: tools }, (_, index) => `tool_${index}`))
  // Asking for the list in a loop would compete with the work that is being timed.
  let changes = 0
  await new Promise((done) => context.addEventListener('toolchange', () => (changes += 1) === tools && done()))
  const listed = await context.getTools()
  const ready = performance.now() - start

  let result
  const run = async (count) => {
    const start = performance.now()
    for (let call = 0; call < count; call += 1)
      result = await context.executeTool(listed[tools / 2], { title: 'A title' })
    return (performance.now() - start) / count
  }
  await run(warmUp)
  return { ready, call: await run(calls), listed: listed.length, result }
}

const routes = {}
for (const hook of HOOKS) {
  const chunks = await buildApp(hook)
  routes[`GET /${hook}`] = html(`<body><script type="module" src="/${chunks[0].fileName}"></script>`)
  for (const { fileName, code } of chunks) routes[`GET /${fileName}`] = script(code)
}
const site = await serve(routes)
const browser = await launch()
const rounds = []
try {
  const page = await browser.newPage()
  // The first round only fills the caches.
  for (let round = 0; round <= ROUNDS; round += 1) {
    const times = {}
    for (const hook of HOOKS.toSorted(() => Math.random() - 0.5)) {
      await page.goto(`${site.url}/${hook}`)
      times[hook] = await page.evaluate(measure, { tools: 64, warmUp: 200, calls: 1000 })
      assert.equal(times[hook].listed, 64)
      assert.match(times[hook].result, /"title":"A title"/)
    }
    if (round) rounds.push(times)
  }
} finally {
  await browser.close()
  site.close()
}

function median(pick) {
  const sorted = rounds.map(pick).sort((a, b) => a - b)
  return Number(sorted[ROUNDS >> 1].toFixed(3))
}
const overBare = (hook, figure) => median((round) => round[hook][figure] / round.bare[figure])
console.log(
  JSON.stringify({
    page_call_over_raw: overBare('suprnova', 'call'),
    tools_ready_over_raw: overBare('suprnova', 'ready'),
    usewebmcp_page_call_over_raw: overBare('usewebmcp', 'call'),
    usewebmcp_tools_ready_over_raw: overBare('usewebmcp', 'ready'),
    raw_page_call_ms: median(({ bare }) => bare.call),
    raw_tools_ready_ms: median(({ bare }) => bare.ready),
  }),
)
