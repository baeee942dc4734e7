// The benchmark's tools on the TypeScript SDK's low-level server, as a reference row.
import { createServer } from 'node:http'
import { toNodeHandler } from '@modelcontextprotocol/node'
import { Server, createMcpHandler } from '@modelcontextprotocol/server'

const text = { type: 'string' }
const tools = Array.from({ length: 50 }, (_, n) => ({
  name: n === 0 ? 'create_note' : `filler_${n}`,
  description: 'Create a note for the signed-in user.',
  inputSchema: { type: 'object', properties: { title: { ...text, minLength: 1, maxLength: 200 }, body: text }, required: ['title', 'body'] },
  outputSchema: { type: 'object', properties: { id: { type: 'integer' }, title: text, body: text }, required: ['id', 'title', 'body'] },
}))

function createNote({ params: { arguments: { title, body } } }) {
  if (title.length < 1 || title.length > 200) return { isError: true, content: [{ type: 'text', text: 'title must have 1 to 200 characters' }] }
  const note = { id: 1, title, body }
  return { content: [{ type: 'text', text: JSON.stringify(note) }], structuredContent: note }
}

function notes() {
  const server = new Server({ name: 'notes', version: '1.0.0' }, { capabilities: { tools: {} } })
  server.setRequestHandler('tools/list', () => ({ tools }))
  server.setRequestHandler('tools/call', createNote)
  return server
}

const http = createServer(toNodeHandler(createMcpHandler(notes, { responseMode: 'json' })))
http.listen(0, '127.0.0.1', () => console.log(`Listening on http://127.0.0.1:${http.address().port}`))
