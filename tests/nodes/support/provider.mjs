// A provider of ID-JAGs, whose key set can be stopped, hung and restarted.
import { generateKeyPairSync, randomUUID, sign } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { EMAIL } from '../../harness/demo.mjs'
import { APP_URL } from './cluster.mjs'

export async function startProvider(cleanUp) {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' })
  const keys = JSON.stringify({ keys: [{ ...publicKey.export({ format: 'jwk' }), kid: 'one' }] })
  const server = createServer((request, response) => {
    // It keeps its port while stopped, so that no other program can get the nodes' requests.
    if (provider.state === 'stopped') request.socket.resetAndDestroy()
    if (provider.state === 'up') response.end(keys)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  cleanUp(() => server.close().closeAllConnections())
  const url = `http://127.0.0.1:${server.address().port}`

  function jwt(typ, claims) {
    const now = Math.floor(Date.now() / 1000)
    const parts = [{ alg: 'ES256', kid: 'one', typ }, { iss: url, aud: APP_URL, jti: randomUUID(), iat: now, ...claims(now) }]
    const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.')
    return `${signed}.${sign('sha256', Buffer.from(signed), { key: privateKey, dsaEncoding: 'ieee-p1363' }).toString('base64url')}`
  }

  const provider = {
    url,
    /** `up`, `stopped` or `hung`. */
    state: 'up',
    /** The body of a registration for the demo user. */
    registration: (sub) => ({
      type: 'identity_assertion',
      assertion_type: 'urn:ietf:params:oauth:token-type:id-jag',
      assertion: jwt('oauth-id-jag+jwt', (now) => ({ sub, client_id: 'agent', exp: now + 300, auth_time: now, email: EMAIL, email_verified: true })),
    }),
    revocation: (sub) => jwt('secevent+jwt', () => ({ sub, events: { 'https://schemas.workos.com/events/agent/auth/identity/assertion/revoked': {} } })),
  }
  return provider
}
