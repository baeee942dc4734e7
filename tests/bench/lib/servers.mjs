// Starts the contenders on one core, and reads what they use from /proc.
import { execFileSync, spawn } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { program } from './programs.mjs'

const TICK_MICROSECONDS = 1e6 / Number(execFileSync('getconf', ['CLK_TCK']))
const running = new Set()

export const scratch = mkdtempSync(join(tmpdir(), 'suprnova-bench-'))

process.on('exit', () => {
  for (const child of running) child.kill('SIGKILL')
  rmSync(scratch, { recursive: true, force: true })
})
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1))

export async function startProgram(command, args, env = {}) {
  const started = performance.now()
  const child = spawn('taskset', ['-c', '0', command, ...args], { env: { ...process.env, ...env } })
  running.add(child)
  const url = await new Promise((resolve, reject) => {
    let printed = ''
    const read = (chunk) => {
      printed += chunk
      const ready = /Listening on (http\S+)\n/.exec(printed)
      if (!ready) return
      for (const stream of [child.stdout, child.stderr]) stream.off('data', read)
      resolve(ready[1])
    }
    for (const stream of [child.stdout, child.stderr]) stream.on('data', read)
    child.on('exit', () => reject(new Error(`${command} ${args.join(' ')} stopped:\n${printed}`)))
  })
  const proc = (file) => readFileSync(`/proc/${child.pid}/${file}`, 'utf8')
  const mebibytes = (field) => Number(new RegExp(`${field}:\\s+(\\d+)`).exec(proc('status'))[1]) / 1024
  return {
    url,
    child,
    bootMilliseconds: performance.now() - started,
    /** User plus system time of every thread. */
    cpuMicroseconds() {
      const fields = proc('stat').split(') ')[1].split(' ')
      return (Number(fields[11]) + Number(fields[12])) * TICK_MICROSECONDS
    },
    residentMiB: () => mebibytes('VmRSS'),
    peakMiB: () => mebibytes('VmHWM'),
    stop() {
      running.delete(child)
      child.kill('SIGKILL')
    },
  }
}

export const startOurs = (...args) => startProgram(program('ours'), args)
export const startWithSignIn = (...args) => startProgram(program('sign-in'), args)
export const startLarge = (tools) => startProgram(program('thousand'), ['--tools', `${tools}`])
export const startPeer = (...args) => startProgram(program('peers'), args)
