// A person's part in OAuth, and a small client for tests that are about the pages.
import { createHash, randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { press, submitCredentials } from './browser.mjs'

/** Where a native client waits for the browser to come back. */
export async function startCallback() {
  const server = createServer((_, response) => response.end('You can close this tab.')).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return { url: `http://127.0.0.1:${server.address().port}/callback`, stop: () => server.close().closeAllConnections() }
}

/** Opens an authorization URL, signs in if asked to, and waits for the approval page. */
export async function openApproval(page, url) {
  await page.goto(url)
  if (new URL(page.url()).pathname.endsWith('/login')) await submitCredentials(page)
  await page.getByRole('button', { name: 'Approve', exact: true }).waitFor()
}

/** Presses Approve or Deny, and resolves to the URL that the client is sent. */
export async function answer(page, button) {
  await press(page, button)
  await page.waitForURL((url) => url.pathname === '/callback')
  return new URL(page.url())
}

export async function approve(page, url) {
  await openApproval(page, url)
  return answer(page, 'Approve')
}

/** Revokes the user's only connection. */
export async function revoke(page, demo) {
  await page.goto(`${demo.url}/oauth/connected`)
  const button = page.getByRole('button', { name: /^Revoke/ })
  await button.click()
  await button.waitFor({ state: 'detached' })
}

export async function postJson(url, body) {
  const response = await fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) })
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`)
  return response.json()
}

export const requestToken = async (demo, form) =>
  (await fetch(`${demo.url}/oauth/token`, { method: 'POST', body: new URLSearchParams(form) })).json()

/** Registers a client. `url` starts an authorization, and `exchange` trades its answer for tokens. */
export async function registerClient(demo, redirect_uri, client_name = 'Test client') {
  const { client_id } = await postJson(`${demo.url}/oauth/register`, { client_name, redirect_uris: [redirect_uri], token_endpoint_auth_method: 'none' })
  const code_verifier = randomUUID() + randomUUID()
  const query = new URLSearchParams({
    client_id,
    redirect_uri,
    response_type: 'code',
    code_challenge: createHash('sha256').update(code_verifier).digest('base64url'),
    code_challenge_method: 'S256',
    scope: 'notes:read notes:write',
    state: 'the state',
  })
  return {
    id: client_id,
    url: `${demo.url}/oauth/authorize?${query}`,
    exchange: ({ searchParams }) =>
      requestToken(demo, { grant_type: 'authorization_code', code: searchParams.get('code'), client_id, redirect_uri, code_verifier }),
  }
}
