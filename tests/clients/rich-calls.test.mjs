// Progress, confirmation and cancellation through the official clients, over HTTP and stdio.
import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import * as version2 from '@modelcontextprotocol/client'
import { StdioClientTransport as Stdio2 } from '@modelcontextprotocol/client/stdio'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport as Stdio1 } from '@modelcontextprotocol/sdk/client/stdio.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { example, startExample } from './conformance/server.mjs'

const sdk2 = {
  ...version2,
  Stdio: Stdio2,
  call: (client, params, options) => client.callTool(params, options),
}
const sdk1 = {
  Client,
  StreamableHTTPClientTransport,
  Stdio: Stdio1,
  call: (client, params, options) => client.callTool(params, undefined, options),
}

/** A client with a server of its own. `answer` plays the user; without it the client cannot be asked. */
async function connect(t, { sdk, modern, transport: kind }, answer) {
  const client = new sdk.Client(
    { name: 'tests', version: '1' },
    { capabilities: answer ? { elicitation: {} } : {}, versionNegotiation: { mode: modern ? { pin: '2026-07-28' } : 'legacy' } },
  )
  if (answer && modern) client.setRequestHandler('elicitation/create', ({ params }) => answer(params))
  const seen = { errors: [], stderr: '' }
  client.onerror = (error) => seen.errors.push(error.message)

  const server = kind === 'HTTP' && (await startExample())
  const transport = server
    ? new sdk.StreamableHTTPClientTransport(new URL(server.mcp))
    : new sdk.Stdio({ command: example, args: ['agents:stdio'], stderr: 'pipe' })
  transport.stderr?.on('data', (data) => (seen.stderr += data))
  t.after(() => client.close().then(() => server && server.stop()))
  await client.connect(transport)

  const call = (name, options, input = {}) => sdk.call(client, { name, arguments: input }, options)
  return { client, seen, call, events: async () => (await call('events')).structuredContent }
}

async function until(check) {
  while (!(await check())) await sleep(20)
}

const text = (result) => result.content[0].text

for (const [name, sdk, modern] of [
  ['@modelcontextprotocol/client on 2026-07-28', sdk2, true],
  ['@modelcontextprotocol/client on 2025-11-25', sdk2, false],
  ['@modelcontextprotocol/sdk', sdk1, false],
]) {
  for (const transport of ['HTTP', 'stdio']) {
    describe(`${name}, over ${transport}`, { timeout: 60_000 }, () => {
      const setup = { sdk, modern, transport }

      test('lists tools and reads every kind of content', async (t) => {
        const { client, call } = await connect(t, setup)
        assert.equal((await client.listTools()).tools.length, 23)
        const types = async (tool) => (await call(tool)).content.map((block) => block.type)
        assert.deepEqual(await types('test_multiple_content_types'), ['text', 'image', 'resource'])
        assert.deepEqual(await types('test_audio_content'), ['audio'])
        assert.equal(text(await call('test_header_parameter', {}, { region: ' Zürich' })), ' Zürich')
      })

      test('receives progress before the result', async (t) => {
        const { call } = await connect(t, setup)
        const reports = []
        const result = await call('test_tool_with_progress', { onprogress: (report) => reports.push(`${report.progress}/${report.total}`) })
        assert.deepEqual([reports, text(result)], [['0/100', '50/100', '100/100'], 'Counted.'])
      })

      // Before 2026-07-28, a cancellation over HTTP names a request of a session, and there is none.
      const stops = modern || transport === 'stdio'
      test(stops ? 'stops a call by cancelling it' : 'leaves a cancelled call to finish', async (t) => {
        const { call, events } = await connect(t, setup)
        const abort = new AbortController()
        await assert.rejects(call('wait', { signal: abort.signal, onprogress: () => abort.abort('no longer needed') }), /no longer needed/)
        await until(async () => (await events()).waiting === 0)
        assert.equal((await events()).waited, stops ? 0 : 1)
      })

      if (modern) {
        test('runs a tool only once the user confirms', async (t) => {
          const [asked, answers] = [[], ['decline', 'cancel', 'accept']]
          const { call, events } = await connect(t, setup, ({ message }) => {
            asked.push(message)
            return { action: answers.shift(), content: {} }
          })
          assert.equal((await call('erase')).isError, true)
          assert.equal((await call('erase')).isError, true)
          assert.equal((await events()).erased, 0)
          assert.equal(text(await call('erase')), 'Erased.')
          assert.deepEqual([asked, (await events()).erased], [Array(3).fill('Erase everything?'), 1])
        })

        test('answers two questions in turn', async (t) => {
          const { call } = await connect(t, setup, ({ requestedSchema }) => ({
            action: 'accept',
            content: requestedSchema.properties.name ? { name: 'Ada' } : { color: 'green' },
          }))
          assert.equal(text(await call('test_input_required_result_multi_round')), 'Ada likes green.')
        })
      }

      test('is told why when it cannot be asked to confirm', async (t) => {
        const { call, events } = await connect(t, setup)
        assert.match(await call('erase').then(text, String), /elicitation/)
        assert.equal((await events()).erased, 0)
      })

      if (transport === 'stdio') {
        test('reads only protocol when a handler prints', async (t) => {
          const { call, seen } = await connect(t, setup)
          assert.equal(text(await call('test_logging_tool')), 'Printed.')
          await until(() => seen.stderr.includes('A handler printed this line.'))
          assert.deepEqual(seen.errors, [])
        })
      }
    })
  }
}
