// Every step that a client, an agent or the demo user takes, each sent to the next node in turn.
import { createHash } from 'node:crypto'
import { Agent, request } from 'node:http'
import { text } from 'node:stream/consumers'
import { EMAIL, PASSWORD } from '../../harness/demo.mjs'

const CALLBACK = 'https://client.example/callback'
const VERIFIER = 'a-verifier-of-more-than-forty-three-characters'
const agent = new Agent({ keepAlive: true })
let addresses = 0

/** Each is in a /64 of its own, in the range for documentation. It is only ever a header's text. */
export const newAddress = () => `2001:db8:${(++addresses >> 16).toString(16)}:${(addresses & 0xffff).toString(16)}::1`

export const callMessage = (name, input) => ({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } })

export class Client {
  #turn = 0

  /** `around` wraps each request, as a retry does. Without an `address`, every request has a new one. */
  constructor(nodes, { cookie = '', address, around = (send) => send() } = {}) {
    Object.assign(this, { nodes, cookie, address, around })
  }

  /** The same user, on other nodes or with other options. */
  on(nodes, options) {
    return new Client(nodes, { cookie: this.cookie, address: this.address, ...options })
  }

  /** Resolves to the status, the headers, the body as `text`, and the members of a JSON body as `json`. */
  send(method, path, { json, form, raw, headers } = {}) {
    const body = json ? JSON.stringify(json) : form && String(new URLSearchParams(form))
    const type = body && { 'content-type': json ? 'application/json' : 'application/x-www-form-urlencoded' }
    return this.around(async () => {
      const { port } = this.nodes[this.#turn++ % this.nodes.length]
      if (!port) throw Object.assign(new Error('the node is down'), { code: 'ECONNREFUSED' })
      const all = { accept: 'application/json', 'x-forwarded-for': this.address ?? newAddress(), ...type, ...headers }
      const response = await new Promise((resolve, reject) => {
        request({ host: '127.0.0.1', port, method, path, headers: all, agent }, resolve).on('error', reject).end(raw ?? body)
      })
      const answer = { status: response.statusCode, headers: response.headers, text: await text(response) }
      return { ...answer, json: answer.headers['content-type']?.includes('json') ? JSON.parse(answer.text) : {} }
    })
  }

  browse(method, path, options = {}) {
    return this.send(method, path, { ...options, headers: { cookie: this.cookie, 'sec-fetch-site': 'same-origin', ...options.headers } })
  }

  async signIn() {
    const { headers } = await this.browse('POST', '/login', { form: { email: EMAIL, password: PASSWORD } })
    this.cookie = headers['set-cookie'][0].split(';')[0]
    return this
  }

  call(token, name = 'search_notes', input = { q: 'x', limit: 1 }) {
    const headers = { 'mcp-protocol-version': '2025-11-25', ...(token && { authorization: `Bearer ${token}` }) }
    return this.send('POST', '/mcp', { json: callMessage(name, input), headers })
  }

  callAsGuest = () => this.call(undefined, 'search_help', { q: 'note' })
  callFromPage = () => this.browse('GET', '/notes/search?q=x&limit=1', { headers: { 'suprnova-tool-call': 'search_notes' } })

  token = (form) => this.send('POST', '/oauth/token', { form })
  revoke = (token, client_id = '') => this.send('POST', '/oauth/revoke', { form: { token, client_id } })
  /** `connection` is `{ grant }` or `{ agent }`. */
  disconnect = (connection) => this.browse('POST', '/oauth/connected', { form: connection })

  registerClient = () =>
    this.send('POST', '/oauth/register', { json: { client_name: 'Client', redirect_uris: [CALLBACK], token_endpoint_auth_method: 'none' } })

  authorize(client_id) {
    const code_challenge = createHash('sha256').update(VERIFIER).digest('base64url')
    const query = { client_id, redirect_uri: CALLBACK, response_type: 'code', code_challenge, code_challenge_method: 'S256' }
    return this.browse('GET', `/oauth/authorize?${new URLSearchParams({ ...query, scope: 'notes:read notes:write' })}`)
  }

  approve = (authorized) =>
    this.browse('POST', `/oauth/authorizations/${parameter(authorized.headers.location, 'authorization')}`, { form: { decision: 'approve' } })
  exchange = (approved, client_id) =>
    this.token({ grant_type: 'authorization_code', code: parameter(approved.json.redirect_to, 'code'), client_id, code_verifier: VERIFIER })
  refresh = (refresh_token, client_id) => this.token({ grant_type: 'refresh_token', refresh_token, client_id })

  registerAgent = (json = { type: 'anonymous' }) => this.send('POST', '/agent/identity', { json })
  exchangeAssertion = (assertion) => this.token({ grant_type: 'urn:ietf:params:oauth:grant-type:jwt-bearer', assertion })
  askForClaim = (claim_token) => this.send('POST', '/agent/identity/claim', { json: { claim_token, email: EMAIL } })
  confirm = ({ verification_uri, user_code }) =>
    this.browse('POST', '/agent/identity/claim/complete', { form: { claim_attempt_token: parameter(verification_uri, 'claim_attempt_token'), user_code } })
  poll = (claim_token) => this.token({ grant_type: 'urn:workos:agent-auth:grant-type:claim', claim_token })
}

const parameter = (url, name) => new URL(url, CALLBACK).searchParams.get(name)

/** The answer's JSON, if it has this status and is no tool's error. */
export function expect(status, answer) {
  if (answer.status !== status || answer.json.result?.isError) throw new Error(`Expected ${status}, and got ${answer.status}: ${answer.text.slice(0, 400)}`)
  return answer.json
}

/** A tool's structured result. */
export const output = (answer) => expect(200, answer).result.structuredContent
