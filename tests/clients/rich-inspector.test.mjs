// MCP Inspector's command line, over both transports.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { promisify } from 'node:util'
import { root, temporaryFolder } from '../harness/demo.mjs'
import { example, startExample } from './conformance/server.mjs'

const server = await startExample()
after(() => server.stop())

async function inspect(...args) {
  const env = { PATH: process.env.PATH, HOME: temporaryFolder() }
  const { stdout } = await promisify(execFile)(join(root, 'node_modules/.bin/mcp-inspector'), ['--cli', ...args], { env })
  return JSON.parse(stdout)
}

for (const [transport, target] of [['HTTP', [server.mcp]], ['stdio', [example, 'agents:stdio']]]) {
  for (const era of ['legacy', 'modern']) {
    test(`Inspector lists portable schemas and calls a tool over ${transport}, as a ${era} client`, async () => {
      const method = [...target, '--protocol-era', era, '--method']
      const { tools } = await inspect(...method, 'tools/list', '--strict')
      assert.equal(tools.length, 23)
      const result = await inspect(...method, 'tools/call', '--tool-name', 'test_header_parameter', '--tool-arg', 'region=north')
      assert.deepEqual(result.content, [{ type: 'text', text: 'north' }])
    })
  }
}
