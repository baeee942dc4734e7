// Runs the benchmark's parts, and prints their figures beside the targets.
import { writeFileSync } from 'node:fs'
import { parseArgs } from 'node:util'

const QUICK = ['peers', 'browser']
const ALL = [...QUICK, 'inputs', 'memory', 'storage', 'demo', 'page', 'build']
const TARGETS = {
  call_vs_rmcp: { least: 2.5 },
  call_legacy_vs_rmcp: { least: 2 },
  call_over_bare_route: { most: 1.75 },
  list_vs_rmcp: { least: 7 },
  large_call_vs_rmcp: { least: 1.3 },
  token_call_vs_rmcp: { least: 1.3 },
  call_1000_tools_over_10: { most: 1.1 },
  click_over_bare_route: { most: 1.1 },
  entry_gzip_bytes: { most: 880 },
  runtime_gzip_bytes: { most: 32_000 },
  typed_wasm_gzip_bytes: { most: 58_000 },
  page_call_over_raw: { most: 1.15 },
  tools_ready_over_raw: { most: 4 },
  server_peak_mib: { most: 15 },
  million_calls_peak_mib: { most: 15 },
}

const options = { quick: { type: 'boolean' }, json: { type: 'string' }, only: { type: 'string' } }
const { values } = parseArgs({ options })
const parts = values.only?.split(',') ?? (values.quick ? QUICK : ALL)
const unknown = parts.find((part) => !ALL.includes(part))
if (unknown) throw new Error(`--only takes some of ${ALL.join(',')}, and not ${unknown}`)

const figures = {}
for (const part of parts) {
  console.error(`Measuring ${part}`)
  const { measure } = await import(`./${part}.mjs`)
  for (const [name, exact] of Object.entries(await measure({ quick: values.quick, rounds: values.quick ? 7 : 15 }))) {
    figures[name] = Number(exact.toFixed(3))
    console.log(`${name.padEnd(40)}${String(Number(exact.toFixed(2))).padStart(10)}  ${verdict(name, exact)}`.trimEnd())
  }
  if (values.json) writeFileSync(values.json, `${JSON.stringify(figures, null, 2)}\n`)
}

function verdict(name, value) {
  if (!TARGETS[name]) return ''
  const { least = -Infinity, most = Infinity } = TARGETS[name]
  const met = value >= least && value <= most
  return `${met ? 'meets' : 'MISSES'} ${most === Infinity ? `≥ ${least}` : `≤ ${most}`}`
}
