// Server tools with large results and form tools with many fields, each beside a tool written by hand.
import assert from 'node:assert/strict'
import { launch } from '../harness/browser.mjs'
import { form, htmxScript, plainPage } from '../package/support/plain-page.mjs'
import { entry, html, json, script, serve } from '../package/support/site.mjs'
import { median } from './lib/load.mjs'

const BY_HAND = `document.modelContext.registerTool({ name: 'by_hand', description: 'Read.',
  execute: async () => ({ content: [], structuredContent: await (await fetch('/items')).json() }) })`

/** Runs in the page. Each round calls every tool once. */
async function timeCalls({ names, input, rounds }) {
  const context = document.modelContext
  let tools = []
  while (tools.length < names.length) tools = (await context.getTools()).filter(({ name }) => names.includes(name))
  const times = Object.fromEntries(names.map((name) => [name, []]))
  const results = {}
  for (let round = 0; round < rounds; round++) {
    for (const tool of tools.reverse()) {
      const start = performance.now()
      results[tool.name] = await context.executeTool(tool, input)
      times[tool.name].push(performance.now() - start)
    }
  }
  return { times, results }
}

async function inPage(browser, routes, names, input) {
  const [site, page] = await Promise.all([serve(routes), browser.newPage()])
  await page.goto(site.url)
  const { times, results } = await page.evaluate(timeCalls, { names, input, rounds: 31 })
  await page.close()
  site.close()
  return { ...site, results, milliseconds: (name) => median(times[name]) }
}

async function largeResult(browser, bytes) {
  const items = Array.from({ length: bytes / 50 }, (_, id) => ({ id, title: 'Привет, "you"', done: false }))
  const tools = [entry('read', 'GET /items', { hints: { readOnlyHint: true } })]
  const page = plainPage('<script src="/by-hand.js"></script>', { tools })
  const routes = { 'GET /': page, 'GET /by-hand.js': script(BY_HAND), 'GET /items': json({ items }) }
  const { results, milliseconds } = await inPage(browser, routes, ['read', 'by_hand'], {})
  assert.deepEqual(JSON.parse(results.read).structuredContent, { items })
  return { ms: milliseconds('read'), over_raw: milliseconds('read') / milliseconds('by_hand') }
}

async function largeForm(browser, count) {
  const names = Array.from({ length: count }, (_, n) => `field_${n}`)
  const fields = names.map((name) => `<label>A field <input name="${name}" required maxlength="40"></label>`).join('')
  const page = plainPage(form('hx-post="/save" hx-swap="none"', fields), { head: '<script src="/htmx.js"></script>' })
  const routes = { 'GET /': page, 'GET /htmx.js': htmxScript(4), 'POST /save': html('saved') }
  const input = Object.fromEntries(names.map((name) => [name, 'Some words']))
  const { requests, milliseconds } = await inPage(browser, routes, ['write'], input)
  assert.deepEqual(Object.fromEntries(new URLSearchParams(requests.at(-1).body)), input)
  return { ms: milliseconds('write') }
}

export async function measure() {
  const browser = await launch()
  try {
    const cases = {
      result_100kb: await largeResult(browser, 100_000),
      result_1mb: await largeResult(browser, 1_000_000),
      form_10_fields: await largeForm(browser, 10),
      form_100_fields: await largeForm(browser, 100),
    }
    return Object.fromEntries(Object.entries(cases).flatMap(([name, figures]) => Object.entries(figures).map(([unit, value]) => [`page_${name}_${unit}`, value])))
  } finally {
    await browser.close()
  }
}
