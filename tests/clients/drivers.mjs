// The official clients behind one interface: `list()`, `call(name, input)`, `refresh()` and `close()`.
// A client gets a fixed `token`, or a `redirect` URL and an `authorize(url)` that plays the user, or neither.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import * as version2 from '@modelcontextprotocol/client'
import * as auth1 from '@modelcontextprotocol/sdk/client/auth.js'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { binary } from '../harness/demo.mjs'

const version1 = { ...auth1, Client, StreamableHTTPClientTransport }

function oauthProvider(redirect) {
  const saved = {}
  const provider = {
    saved,
    redirectUrl: redirect,
    clientMetadata: { client_name: 'TypeScript', redirect_uris: [redirect], grant_types: ['authorization_code', 'refresh_token'] },
    redirectToAuthorization: (url) => (saved.url = url.href),
    invalidateCredentials: () => delete saved.tokens,
  }
  for (const name of ['clientInformation', 'tokens', 'codeVerifier', 'discoveryState']) {
    provider[name] = () => saved[name]
    provider[`save${name[0].toUpperCase()}${name.slice(1)}`] = (value) => (saved[name] = value)
  }
  return provider
}

async function typescript(sdk, revision, { url, token, redirect, authorize }) {
  const authProvider = redirect && oauthProvider(redirect)
  const headers = token ? { authorization: `Bearer ${token}` } : {}
  const transport = new sdk.StreamableHTTPClientTransport(new URL(url), { authProvider, requestInit: { headers } })
  const mode = revision === '2026-07-28' ? { pin: revision } : 'legacy'
  const client = new sdk.Client({ name: 'tests', version: '1' }, { versionNegotiation: { mode } })
  await client.connect(transport)
  if (transport.protocolVersion !== revision) throw new Error(`the client speaks ${transport.protocolVersion}`)
  const call = (name, input) => client.callTool({ name, arguments: input })
  return {
    list: async () => (await client.listTools()).tools,
    call: (name, input) =>
      call(name, input).catch(async (error) => {
        if (!authProvider || !(error instanceof sdk.UnauthorizedError)) throw new Error(`${error.status ?? error.code} ${error}`)
        const { searchParams } = await authorize(authProvider.saved.url)
        await transport.finishAuth(sdk === version2 ? searchParams : searchParams.get('code'))
        return call(name, input)
      }),
    // These clients refresh when a token is refused.
    async refresh() {
      const before = authProvider.saved.tokens.refresh_token
      authProvider.saved.tokens.access_token = 'lapsed'
      await client.listTools(undefined, { cacheMode: 'bypass' })
      return authProvider.saved.tokens.refresh_token !== before
    },
    close: () => client.close(),
  }
}

/** A client in another language: one JSON line in, one out. It prints `{authorize}` to ask for the user. */
function program(command, args, { authorize, ...options }) {
  const child = spawn(command, [...args, JSON.stringify(options)], { stdio: ['pipe', 'pipe', 'inherit'] })
  const exited = once(child, 'close')
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
  async function ask(request) {
    child.stdin.write(`${JSON.stringify(request)}\n`)
    const reply = JSON.parse((await lines.next()).value ?? '{"error": "the client ended"}')
    if (reply.authorize) return ask(await authorize(reply.authorize))
    if (reply.error) throw new Error(reply.error)
    return reply.result
  }
  return {
    list: () => ask({ do: 'list' }),
    call: (name, input) => ask({ do: 'call', name, input }),
    refresh: () => ask({ do: 'refresh' }),
    close: () => (child.kill(), exited),
  }
}

export const CLIENTS = {
  '@modelcontextprotocol/client on 2026-07-28': (options) => typescript(version2, '2026-07-28', options),
  '@modelcontextprotocol/client on 2025-11-25': (options) => typescript(version2, '2025-11-25', options),
  '@modelcontextprotocol/sdk': (options) => typescript(version1, '2025-11-25', options),
  rmcp: (options) => program(binary('rmcp-client'), [], options),
  'Python’s mcp': (options) => program(join(import.meta.dirname, 'python/run'), [], options),
}
