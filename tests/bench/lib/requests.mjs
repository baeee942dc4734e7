// The requests that are measured, each with the check of its answer.
import assert from 'node:assert/strict'

export const MODERN = '2026-07-28'
export const LEGACY = '2025-11-25'

export const fill = (piece, bytes) => piece.repeat(Math.ceil(bytes / Buffer.byteLength(piece)))
export const smallNote = { title: 'Groceries', body: 'Eggs, rice and two lemons.' }
export const largeNote = { title: 'Minutes', body: fill('She said "ship it on Friday", and nobody objected to the plan.\n', 100_000) }

export function message(method, params, revision = MODERN) {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': revision,
    'io.modelcontextprotocol/clientCapabilities': {},
    'io.modelcontextprotocol/clientInfo': { name: 'bench', version: '1.0.0' },
  }
  return JSON.stringify({ jsonrpc: '2.0', id: 1, method, params: revision === MODERN ? { ...params, _meta } : params })
}

export function mcp(method, params, checkResult, { revision = MODERN, token, headers } = {}) {
  return {
    path: '/mcp',
    headers: {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      'mcp-protocol-version': revision,
      ...(revision === MODERN && { 'mcp-method': method, ...(params.name && { 'mcp-name': params.name }) }),
      ...(token && { authorization: `Bearer ${token}` }),
      ...headers,
    },
    body: message(method, params, revision),
    check(text) {
      const { result } = JSON.parse(/^data: (.*)$/m.exec(text)?.[1] ?? text)
      assert.ok(result, text.slice(0, 500))
      checkResult(result)
    },
  }
}

export function call(note, { name = 'create_note', ...options } = {}) {
  const check = (result) => {
    assert.deepEqual(result.structuredContent, { id: 1, ...note })
    assert.deepEqual(JSON.parse(result.content[0].text), { id: 1, ...note })
  }
  return mcp('tools/call', { name, arguments: note }, check, options)
}

export const list = (count, options) => mcp('tools/list', {}, (result) => assert.equal(result.tools.length, count), options)

export const post = (note) => ({
  path: '/notes',
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(note),
  check: (text) => assert.deepEqual(JSON.parse(text), { id: 1, ...note }),
})

export const click = { method: 'GET', path: '/plain', check: (text) => assert.equal(text, 'A page with no tool.') }
