// The official conformance suite against the `conformance` example.
import assert from 'node:assert/strict'
import { readFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { root, run, temporaryFolder } from '../harness/demo.mjs'
import { startExample } from './conformance/server.mjs'

const server = await startExample()
after(() => server.stop())

/** Resolves to each scenario's check statuses. The suite fails on a surprise either way. */
async function suite(...args) {
  const results = temporaryFolder()
  const program = run(join(root, 'node_modules/.bin/conformance'), ['server', '--url', server.mcp, '-o', results, ...args])
  assert.equal(await program.exited, 0, program.output())
  const scenarios = readdirSync(results).map((folder) => {
    const checks = JSON.parse(readFileSync(join(results, folder, 'checks.json')))
    const name = folder.replace(/^server-/, '').replace(/-\d{4}-\d\d-\d\dT.*$/, '')
    return [name, checks.map((check) => check.status).filter((status) => status !== 'INFO')]
  })
  return new Map(scenarios)
}

const passes = (statuses) => statuses.includes('SUCCESS') && !statuses.includes('FAILURE') && !statuses.includes('WARNING')

/** A run of a revision's requirements also runs some scenarios that it does not score. */
function scored(revision) {
  const file = join(root, 'node_modules/@modelcontextprotocol/conformance/requirements', `${revision}.yaml`)
  const [list] = readFileSync(file, 'utf8').match(/^server:\n( .*\n)+/m)
  return [...list.matchAll(/^ +- (\S+)/gm)].map(([, name]) => name)
}

for (const [revision, option, passed, total] of [
  ['2026-07-28', '--requirements', 24, 37],
  ['2025-11-25', '--requirements', 11, 30],
  ['2025-06-18', '--spec-version', 10, 27],
]) {
  test(`passes ${passed} of the ${total} scenarios of ${revision}`, async () => {
    const expected = join(import.meta.dirname, `conformance/expected-failures-${revision.slice(0, 4)}.yml`)
    const results = await suite(option, revision, '--expected-failures', expected)
    const names = option === '--requirements' ? scored(revision) : [...results.keys()]
    const passing = names.filter((name) => passes(results.get(name)))
    assert.deepEqual([passing.length, names.length], [passed, total], `passing: ${passing.join(' ')}`)
  })
}

for (const [scenario, checks] of [
  ['http-header-validation', 14],
  ['http-custom-header-server-validation', 10],
  ['json-schema-2020-12', 8],
]) {
  test(`passes the ${checks} checks of ${scenario}`, async () => {
    const results = await suite('--spec-version', '2026-07-28', '--scenario', scenario)
    assert.deepEqual(results.get(scenario), Array(checks).fill('SUCCESS'))
  })
}
