// Runs oidc-provider on loopback for oidc_provider.rs. It prints its issuer, then answers each line
// of JSON on stdin with the tokens of one whole authorization code flow. It ends with stdin.
import { createHash, generateKeyPairSync, randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { createInterface } from 'node:readline'
import Provider from 'oidc-provider'

const REDIRECT_URI = 'https://editor.example/callback'
const SCOPE = 'notes:read'

/** The flow that is running: { from, resource, format, alg, claims, revoke }. */
let order

const newKey = (kid, type, options) => ({
  ...generateKeyPairSync(type, options).privateKey.export({ format: 'jwk' }),
  kid,
})
const newRsaKey = () => newKey('rsa', 'rsa', { modulusLength: 2048 })

function settings(keys) {
  return {
    jwks: { keys },
    cookies: { keys: [randomBytes(16).toString('hex')] },
    clients: [
      {
        client_id: 'editor',
        token_endpoint_auth_method: 'none',
        grant_types: ['authorization_code', 'refresh_token'],
        redirect_uris: [REDIRECT_URI],
      },
      { client_id: 'notes app', client_secret: 'a+b:c%d e', grant_types: [], response_types: [] },
    ],
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    extraTokenClaims: () => order.claims,
    issueRefreshToken: () => true,
    ttl: { AccessToken: 300, Grant: 600, Interaction: 600, RefreshToken: 600, Session: 600 },
    features: {
      devInteractions: { enabled: false },
      introspection: { enabled: true, allowedPolicy: () => true },
      revocation: { enabled: true, allowedPolicy: () => true },
      resourceIndicators: {
        useGrantedResource: () => true,
        getResourceServerInfo: () => ({
          scope: SCOPE,
          accessTokenFormat: order.format,
          jwt: { sign: { alg: order.alg, key: order.alg === 'HS256' ? randomBytes(32) : undefined } },
        }),
      },
    },
  }
}

/** Starts a provider at which user 7 signs in and approves whatever is asked. */
async function start(keys, issuer) {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const url = `http://127.0.0.1:${server.address().port}`
  const provider = new Provider(issuer ?? url, settings(keys))
  const serve = provider.callback()
  server.on('request', async (request, response) => {
    if (!request.url.startsWith('/interaction/')) return serve(request, response)
    const grant = new provider.Grant({ accountId: '7', clientId: 'editor' })
    grant.addResourceScope(order.resource, SCOPE)
    const result = { login: { accountId: '7' }, consent: { grantId: await grant.save() } }
    await provider.interactionFinished(request, response, result)
  })
  return url
}

async function authorize(provider, verifier) {
  const query = new URLSearchParams({
    client_id: 'editor',
    response_type: 'code',
    redirect_uri: REDIRECT_URI,
    scope: SCOPE,
    resource: order.resource,
    code_challenge: createHash('sha256').update(verifier).digest('base64url'),
    code_challenge_method: 'S256',
  })
  const cookies = []
  let url = new URL(`/auth?${query}`, provider)
  while (url.origin === provider) {
    const answer = await fetch(url, { redirect: 'manual', headers: { cookie: cookies.join('; ') } })
    if (!answer.headers.has('location')) throw new Error(await answer.text())
    cookies.unshift(...answer.headers.getSetCookie().map((cookie) => cookie.split(';')[0]))
    url = new URL(answer.headers.get('location'), provider)
  }
  return url.searchParams.get('code')
}

async function runFlow(provider) {
  const post = (path, fields) =>
    fetch(provider + path, { method: 'POST', body: new URLSearchParams({ client_id: 'editor', ...fields }) })
  if (order.revoke) return { status: (await post('/token/revocation', { token: order.revoke })).status }
  const verifier = randomBytes(32).toString('base64url')
  const answer = await post('/token', {
    grant_type: 'authorization_code',
    code: await authorize(provider, verifier),
    code_verifier: verifier,
    redirect_uri: REDIRECT_URI,
  })
  return answer.json()
}

const keys = [
  newRsaKey(),
  newKey('p256', 'ec', { namedCurve: 'P-256' }),
  newKey('p384', 'ec', { namedCurve: 'P-384' }),
  newKey('ed', 'ed25519'),
]
const issuer = await start(keys)
const providers = {
  issuer,
  'another issuer with the same keys': await start(keys),
  'the same name with another key': await start([newRsaKey()], issuer),
}

// oidc-provider prints its notices to stdout, which carries our answers.
console.info = console.error
console.log(JSON.stringify({ issuer }))
for await (const line of createInterface({ input: process.stdin })) {
  order = JSON.parse(line)
  console.log(JSON.stringify(await runFlow(providers[order.from])))
}
process.exit()
