// Calls of other shapes, each at a usual size and at ten times that.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { compare, prepare } from './lib/load.mjs'
import { call, fill, list, mcp, message, smallNote } from './lib/requests.mjs'
import { startLarge, startOurs } from './lib/servers.mjs'

const note = (piece, bytes) => ({ title: 'Note', body: fill(piece, bytes) })

function order(lines, count, check) {
  const line = (_, n) => ({ sku: `sku-${n}`, count, tags: ['gift', 'fragile'] })
  const params = { name: 'save_order', arguments: { id: 7, lines: Array.from({ length: lines }, line) } }
  return mcp('tools/call', params, check, { token: 'orders-token' })
}

const SHAPES = {
  plain: (scale) => call(note('Plain words only ', 2000 * scale)),
  non_ascii: (scale) => call(note('Привет, 世界 🎉 ', 2000 * scale)),
  escape_heavy: (scale) => call(note('"\\\n\t"', 2000 * scale)),
  nested: (scale) => order(20 * scale, 2, (result) => assert.equal(result.structuredContent[0], 7)),
  stringified: (scale) => order(20 * scale, '2', (result) => assert.equal(result.structuredContent[0], 7)),
  invalid: (scale) => order(20 * scale, 0, (result) => assert.match(result.content[0].text, /lines\[0\]\.count/)),
  get: (scale) => call(note('two words ', 200 * scale), { name: 'preview_note' }),
  sse: (scale) => call(note('Plain words only ', 2000 * scale), { headers: { accept: 'text/event-stream' } }),
}

export async function measure({ rounds }) {
  const [ours, many] = [await startOurs('--tools', '100'), await startLarge(1000)]
  const cases = {}
  for (const [name, shape] of Object.entries(SHAPES)) {
    cases[name] = await prepare(ours, shape(1))
    cases[`${name}_10x`] = await prepare(ours, shape(10))
  }
  cases.filtered_list = await prepare(ours, list(99, { token: 'notes-token' }))
  cases.filtered_list_10x = await prepare(many, list(999, { token: 'notes-token' }))
  const hasAll = (html) => assert.equal(JSON.parse(/>(.*)<\/script>/.exec(html)[1]).length, 64)
  cases.page_list_64 = await prepare(ours, { method: 'GET', path: '/page', headers: { cookie: '1' }, check: hasAll })

  const { microseconds } = await compare(cases, Math.ceil(rounds / 5))
  for (const server of [ours, many]) server.stop()
  return {
    ...Object.fromEntries(Object.keys(cases).map((name) => [`input_${name}_us`, microseconds(name)])),
    input_stdio_small_us: await overStdio(smallNote, 30_000),
    input_stdio_us: await overStdio(note('Plain words only ', 2000), 20_000),
    input_stdio_10x_us: await overStdio(note('Plain words only ', 20_000), 5000),
  }
}

async function overStdio(input, calls) {
  const server = await startOurs('--stdio')
  const [before, { stdin, stdout }] = [server.cpuMicroseconds(), server.child]
  const line = `${message('tools/call', { name: 'create_note', arguments: input })}\n`
  const write = async () => {
    for (let sent = 0; sent < calls; sent++) if (!stdin.write(line)) await once(stdin, 'drain')
  }
  const read = async () => {
    let answered = 0
    for await (const reply of createInterface(stdout)) {
      assert.equal(JSON.parse(reply).result.structuredContent.body, input.body)
      if (++answered === calls) return
    }
    assert.fail(`only ${answered} of ${calls} calls were answered`)
  }
  await Promise.all([read(), write()])
  const microseconds = (server.cpuMicroseconds() - before) / calls
  server.stop()
  return microseconds
}
