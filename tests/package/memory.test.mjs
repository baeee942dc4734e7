import assert from 'node:assert/strict'
import { test } from 'node:test'
import { bundle } from './support/bundle.mjs'
import { html, useBrowser } from './support/site.mjs'

const open = useBrowser()

/** A leak of one small object a round would be several times this. */
const HEAP_SLACK_BYTES = 100_000

function exposeWasmMemory() {
  const { instantiate } = WebAssembly
  WebAssembly.instantiate = async (...args) => {
    const made = await instantiate(...args)
    window.memory = Object.values(made.instance.exports).find((value) => value instanceof WebAssembly.Memory)
    return made
  }
}

/** Each round has a name of its own, so that nothing kept by name can hide. */
async function rounds([from, to]) {
  const context = document.modelContext
  for (let round = from; round < to; round += 1) {
    const name = `tool_${round}`
    window.render([{ key: round, name, items: [round] }])
    let tool
    while (!tool) tool = (await context.getTools()).find((tool) => tool.name === name)
    const valid = round % 2
    const result = JSON.parse(await context.executeTool(tool, { limit: valid ? '1' : 'many' }))
    if (valid ? result.structuredContent.items[0] !== round : !result.isError) throw new Error(`round ${round} failed`)
    window.render([])
  }
}

test('10,000 mounts, calls and unmounts leave no tool, and memory flat', async (t) => {
  const routes = {
    'GET /': html('<body><script type="module" src="/app.js"></script>'),
    'GET /app.js': await bundle('hooks-react.jsx', 'production'),
  }
  const { page, offers } = await open(t, routes, { prepare: (page) => page.addInitScript(exposeWasmMemory) })
  const devtools = await page.context().newCDPSession(page)
  async function measure() {
    await offers()
    for (let pass = 0; pass < 3; pass += 1) await devtools.send('HeapProfiler.collectGarbage')
    return {
      heap: (await devtools.send('Runtime.getHeapUsage')).usedSize,
      wasm: await page.evaluate('memory.buffer.byteLength'),
    }
  }

  // The first rounds compile code, which stays on the heap.
  await page.evaluate(rounds, [0, 2000])
  const before = await measure()
  await page.evaluate(rounds, [2000, 12_000])
  const after = await measure()

  t.diagnostic(JSON.stringify({ before, after }))
  assert.equal(after.wasm, before.wasm)
  assert.ok(after.heap - before.heap < HEAP_SLACK_BYTES, `the heap grew by ${after.heap - before.heap} bytes`)
  assert.deepEqual(page.problems, [])
})
