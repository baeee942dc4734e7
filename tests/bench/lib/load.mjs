// CPU per request, by wrk on the other core, in shuffled rounds.
import { execFile } from 'node:child_process'
import { randomInt } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { scratch } from './servers.mjs'

const SCRIPT = fileURLToPath(new URL('load.lua', import.meta.url))
let prepared = 0

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

/** The wall time of `work`, run `times` times one after another. */
export async function medianMilliseconds(times, work) {
  const samples = []
  while (samples.length < times) {
    const start = performance.now()
    await work(samples.length)
    samples.push(performance.now() - start)
  }
  return median(samples)
}

/** Checks one answer for its meaning. wrk then holds every other answer to the same bytes. */
export async function prepare(server, { method = 'POST', path, headers = {}, body, check }) {
  const expected = await (await fetch(server.url + path, { method, headers, body })).text()
  check(expected)
  const all = { host: new URL(server.url).host, ...headers, ...(body && { 'content-length': Buffer.byteLength(body) }) }
  const head = [`${method} ${path} HTTP/1.1`, ...Object.entries(all).map(([name, value]) => `${name}: ${value}`)]
  const files = [`${head.join('\r\n')}\r\n\r\n${body ?? ''}`, expected].map((text) => {
    const file = join(scratch, `case-${prepared++}`)
    writeFileSync(file, text)
    return file
  })
  return { server, files }
}

export async function load({ server, files }, seconds = 1, firstAddress = randomInt(100_000)) {
  const before = server.cpuMicroseconds()
  const wrk = ['wrk', '-t1', '-c16', `-d${seconds}s`, '--timeout', '10s', '-s', SCRIPT, server.url, '--', ...files, `${firstAddress}`]
  const { stdout } = await promisify(execFile)('taskset', ['-c', '1', ...wrk])
  const { requests, failed } = JSON.parse(stdout.trim().split('\n').at(-1))
  if (failed > 0 || requests === 0) throw new Error(`${failed} of ${requests} answers from ${server.url} were wrong`)
  return { requests, microseconds: (server.cpuMicroseconds() - before) / requests }
}

/** Takes prepared cases by name. A ratio is the median over rounds, so that drift cancels. */
export async function compare(cases, rounds) {
  const samples = Object.fromEntries(Object.keys(cases).map((name) => [name, []]))
  for (let round = 0; round < rounds; round++) {
    const shuffled = Object.keys(cases).map((name) => [Math.random(), name]).sort(([a], [b]) => a - b)
    for (const [, name] of shuffled) samples[name].push((await load(cases[name])).microseconds)
  }
  return {
    microseconds: (name) => median(samples[name]),
    ratio: (over, under) => median(samples[over].map((value, round) => value / samples[under][round])),
  }
}
