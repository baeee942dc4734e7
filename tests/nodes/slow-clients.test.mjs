import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { connect } from 'node:net'
import { test } from 'node:test'
import { TOKEN } from '../harness/demo.mjs'
import { callMessage, output } from './support/client.mjs'
import { startCluster } from './support/cluster.mjs'
import { Load, until } from './support/load.mjs'

const EACH = 25

const post = (path, length, more = '') =>
  `POST ${path} HTTP/1.1\r\nhost: notes.example\r\ncontent-type: application/json\r\ncontent-length: ${length}\r\n${more}\r\n`

test('clients that send slowly or never read hold nobody up, and lose their connections', async (t) => {
  const cluster = await startCluster(t.after.bind(t), { database: 'SQLite', size: 1 })
  const [node] = cluster.nodes
  const load = await Load.start(t, cluster, { workers: 1, pause: 500, seconds: 150 })
  for (let note = 0; note < 20; note++) output(await load.user.call(TOKEN, 'create_note', { title: 'Large', body: 'word '.repeat(2000) }))
  const openFiles = () => readdirSync(`/proc/${node.process.pid}/fd`).length
  const before = openFiles()

  function open(start, count = EACH) {
    return Array.from({ length: count }, () => {
      const socket = connect(node.port, '127.0.0.1').on('error', () => {})
      t.after(() => socket.destroy())
      socket.write(start)
      return socket
    })
  }
  /** Sends a byte a second, and resolves to what the node answers before it hangs up. */
  function trickle(socket) {
    const timer = setInterval(() => socket.write('a'), 1000)
    let answer = ''
    socket.on('data', (data) => (answer += data))
    return new Promise((resolve) => socket.once('close', () => (clearInterval(timer), resolve(answer))))
  }
  const search = JSON.stringify(callMessage('search_notes', { q: 'Large' }))
  const silent = open('').map((socket) => socket.resume())
  const deaf = open((post('/mcp', search.length, `authorization: Bearer ${TOKEN}\r\n`) + search).repeat(40), 3)
  const heads = open('POST /mcp HTTP/1.1\r\nx-slow: ').map(trickle)
  const bodies = ['/mcp', '/oauth/token', '/agent/identity'].flatMap((path) => open(post(path, 1000)).map(trickle))
  const pageBodies = open(post('/notes', 1000, `cookie: ${load.user.cookie}\r\n`)).map(trickle)

  await load.progress()
  assert.ok(openFiles() > before + 5 * EACH, 'the slow clients are still connected')
  await until('the node drops them', () => silent.every((socket) => socket.closed) && openFiles() < before + EACH, 100_000)
  await until('the node drops those that never read', () => deaf.every((socket) => !isHeldOpen(socket)), 30_000)
  await Promise.all(heads)
  for (const answer of await Promise.all(bodies)) assert.match(answer, /^HTTP\/1.1 408 /)
  for (const answer of await Promise.all(pageBodies)) assert.match(answer, /^HTTP\/1.1 503 /)
  await load.audit(t, [])
})

/** A write to a connection that the node has closed fails, without the client reading anything. */
function isHeldOpen(socket) {
  socket.write('\r\n')
  return !socket.destroyed
}
