// An auth.md agent. It is given the app's URL, and discovers everything else.
import { setTimeout as sleep } from 'node:timers/promises'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'

const read = async (response) => (await response).json()
const postJson = (url, body) => read(fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }))
const postForm = (url, fields) => fetch(url, { method: 'POST', body: new URLSearchParams(fields) })

function succeeded(answer) {
  if (answer.error) throw new Error(`${answer.error}: ${answer.error_description}`)
  return answer
}

export class Agent {
  /** `tellUser` gets a claim's `verification_uri` and `user_code`. */
  static async discover(appUrl, tellUser) {
    const { resource, authorization_servers } = await read(fetch(`${appUrl}/.well-known/oauth-protected-resource`))
    const server = await read(fetch(`${authorization_servers[0]}/.well-known/oauth-authorization-server`))
    return Object.assign(new Agent(), { resource, server, tellUser })
  }

  async #register(request) {
    const answer = await postJson(this.server.agent_auth.identity_endpoint, request)
    this.registration = answer.error === 'interaction_required' ? answer : succeeded(answer)
    if (answer.claim) return this.#awaitClaim(answer.claim)
    this.assertion = answer.identity_assertion
    await this.renewToken()
  }

  registerAnonymously() {
    return this.#register({ type: 'anonymous' })
  }

  registerFor(email) {
    return this.#register({ type: 'service_auth', login_hint: email })
  }

  /** `issue` gets the audience, and resolves to an ID-JAG. */
  async registerWithIdJag(issue) {
    const [assertion_type] = this.server.agent_auth.identity_assertion.assertion_types_supported
    return this.#register({ type: 'identity_assertion', assertion_type, assertion: await issue(this.resource) })
  }

  async askToBeClaimed(email) {
    const { claim_url, claim_token } = this.registration
    await this.#awaitClaim(succeeded(await postJson(claim_url, { claim_token, email })).claim_attempt)
  }

  async #awaitClaim(ceremony) {
    const grant = { grant_type: 'urn:workos:agent-auth:grant-type:claim', claim_token: this.registration.claim_token }
    const poll = () => read(postForm(this.server.token_endpoint, grant))
    const told = this.tellUser(ceremony)
    let answer = await poll()
    while (answer.error === 'authorization_pending') {
      await Promise.all([sleep(ceremony.interval * 1000), told])
      answer = await poll()
    }
    await told
    this.token = succeeded(answer).access_token
    this.assertion = answer.identity_assertion
  }

  async renewToken() {
    const grant = { grant_type: 'urn:ietf:params:oauth:grant-type:jwt-bearer', assertion: this.assertion, resource: this.resource }
    this.token = succeeded(await read(postForm(this.server.token_endpoint, grant))).access_token
  }

  revokeToken() {
    return postForm(this.server.revocation_endpoint, { token: this.token })
  }

  /** Calls a tool with the official MCP client. A refusal's `code` is its HTTP status. */
  async call(name, input) {
    const client = new Client({ name: 'auth.md agent', version: '1.0.0' })
    const requestInit = { headers: { authorization: `Bearer ${this.token}` } }
    await client.connect(new StreamableHTTPClientTransport(new URL(this.resource), { requestInit }))
    try {
      const result = await client.callTool({ name, arguments: input })
      if (result.isError) throw new Error(result.content[0].text)
      return result.structuredContent
    } finally {
      await client.close()
    }
  }
}
