// Signs a client in by the real flow.
import assert from 'node:assert/strict'
import { createHash, randomBytes } from 'node:crypto'

const REDIRECT = 'http://localhost/callback'

export async function postTo(url, body, headers = {}) {
  const isForm = body instanceof URLSearchParams
  const response = await fetch(url, {
    method: 'POST',
    headers: { ...(!isForm && { 'content-type': 'application/json' }), ...headers },
    body: isForm ? body : JSON.stringify(body),
  })
  const text = await response.text()
  assert.ok(response.ok, `${url}: ${response.status} ${text}`)
  return JSON.parse(text)
}

export const register = async (url) =>
  (await postTo(`${url}/oauth/register`, { client_name: 'Bench', redirect_uris: [REDIRECT], token_endpoint_auth_method: 'none' })).client_id

/** The form that exchanges a code which `user` has just approved. */
export async function approve(url, client_id, user = '1') {
  const code_verifier = randomBytes(32).toString('base64url')
  const code_challenge = createHash('sha256').update(code_verifier).digest('base64url')
  const query = new URLSearchParams({
    response_type: 'code', client_id, redirect_uri: REDIRECT, scope: 'notes:write', code_challenge, code_challenge_method: 'S256',
  })
  const page = await fetch(`${url}/oauth/authorize?${query}`, { headers: { cookie: user }, redirect: 'manual' })
  const id = new URL(page.headers.get('location'), url).searchParams.get('authorization')
  const { redirect_to } = await postTo(`${url}/oauth/authorizations/${id}`, { decision: 'approve' }, { cookie: user })
  const code = new URL(redirect_to).searchParams.get('code')
  return new URLSearchParams({ grant_type: 'authorization_code', code, client_id, redirect_uri: REDIRECT, code_verifier })
}

export const accessToken = async (url) => (await postTo(`${url}/oauth/token`, await approve(url, await register(url)))).access_token
