// An agent outside the browser, through Chrome's DevTools MCP server.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { chromiumArguments, chromiumPath, eventually } from '../harness/browser.mjs'
import { EMAIL, PASSWORD, root, startDemo, storedNotes } from '../harness/demo.mjs'

test('chrome-devtools-mcp lists the notes page’s tools and creates a note', async (t) => {
  const demo = await startDemo()
  const client = new Client({ name: 'tests', version: '1' })
  t.after(() => client.close().then(() => demo.stop()))
  await client.connect(
    new StdioClientTransport({
      command: join(root, 'node_modules/.bin/chrome-devtools-mcp'),
      args: [
        ...['--headless', '--isolated', '--no-usage-statistics', '--no-performance-crux', '--categoryExperimentalWebmcp'],
        `--executablePath=${chromiumPath}`,
        ...[...chromiumArguments, '--enable-features=WebMCP'].map((argument) => `--chromeArg=${argument}`),
      ],
      env: { ...process.env, CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1' },
      stderr: 'ignore',
    }),
  )
  const call = async (name, input) => {
    const { isError, content } = await client.callTool({ name, arguments: { pageId: 1, ...input } })
    assert.ok(!isError, content[0].text)
    return content[0].text
  }

  await call('navigate_page', { url: `${demo.url}/login` })
  const form = JSON.stringify({ email: EMAIL, password: PASSWORD })
  await call('evaluate_script', { function: `async () => (await fetch('/login', { method: 'POST', body: new URLSearchParams(${form}) })).status` })
  await call('navigate_page', { url: `${demo.url}/notes` })
  await eventually(async () => {
    const listed = await call('list_webmcp_tools')
    for (const name of ['create_note', 'delete_note', 'list_visible_notes', 'write_note']) assert.ok(listed.includes(name), listed)
  })
  await call('execute_webmcp_tool', { toolName: 'create_note', input: JSON.stringify({ title: 'From DevTools', body: '' }) })
  assert.equal((await storedNotes(demo, 'From DevTools')).length, 1)
})
