// Starts the demo that `npm run build:demos` built, on a free port and with a database of its own.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

export const root = join(import.meta.dirname, '../..')
export const EMAIL = 'demo@example.com'
export const PASSWORD = 'a password for tests'
export const TOKEN = 'a-token-for-tests'

/** `KITS=react,html` narrows a run. */
export const onlyChosen = (kits) => kits.filter((kit) => process.env.KITS?.split(',').includes(kit) ?? true)
export const KITS = onlyChosen(['react', 'vue', 'svelte', 'html', 'wasm', 'live', 'api'])

const metadata = execFileSync('cargo', ['metadata', '--format-version=1', '--no-deps'], { cwd: root })
export const binary = (name) => join(JSON.parse(metadata).target_directory, 'debug', name)

/** A new folder, which is deleted when the process ends. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'notes-'))
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }))
  return folder
}
process.setMaxListeners(0)

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

/** Runs a program, and keeps what it prints. */
export function run(command, args, options = {}) {
  const child = spawn(command, args, { cwd: temporaryFolder(), ...options })
  const exited = once(child, 'close').then(([code, signal]) => code ?? signal)
  let output = ''
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (data) => {
      output += data
      child.emit('output')
    })
  }
  process.once('exit', () => child.kill('SIGKILL'))
  return {
    pid: child.pid,
    exited,
    output: () => output,
    /** Waits for the output to match, and fails if the program ends first. */
    async printed(pattern) {
      while (!pattern.test(output)) {
        const ended = await Promise.race([once(child, 'output').then(() => false), exited.then(() => true)])
        if (ended && !pattern.test(output)) throw new Error(`${command} ended before ${pattern}:\n${output}`)
      }
      return output.match(pattern)
    },
    /** Resolves to the exit code. */
    stop(signal = 'SIGTERM') {
      child.kill(signal)
      return exited
    },
  }
}

/** The environment without the developer's own settings for the app. */
export const cleanEnvironment = () =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(APP_|AGENT_AUTH_|DEMO_|DATABASE_URL|REDIS_URL|VITE_URL)/.test(name)))

/** `url` is the public address, and `direct` the one it listens on. `wrapper` is a command that runs it. */
export async function startDemo({ kit = 'react', port = 0, data = temporaryFolder(), env = {}, args = [], wrapper = [] } = {}) {
  const [command, ...first] = [...wrapper, binary('demo')]
  const program = run(command, [...first, '--kit', kit, '--port', port, '--data', data, ...args], {
    env: { ...cleanEnvironment(), BUILD_DIR: join(root, 'kits', kit, 'dist'), DEMO_PASSWORD: PASSWORD, DEMO_TOKEN: TOKEN, ...env },
  })
  const [, direct] = await program.printed(/^Listening on (\S+)\n/m)
  const url = env.APP_URL ?? direct
  return { ...program, url, direct, mcp: `${url}/mcp`, data }
}

/** One bare `tools/call`. Resolves to the HTTP status and the members of the result. */
export async function callOverMcp(endpoint, token, name, input) {
  const response = await fetch(endpoint, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      accept: 'application/json',
      'mcp-protocol-version': '2025-11-25',
      ...(token && { authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } }),
  })
  return { status: response.status, ...(await response.json()).result }
}

/** The demo user's notes that hold `q`, newest first. */
export async function storedNotes(demo, q) {
  return (await callOverMcp(demo.mcp, TOKEN, 'search_notes', { q })).structuredContent.items
}
