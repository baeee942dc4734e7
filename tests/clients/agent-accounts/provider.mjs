// An AI platform on loopback, which vouches for one user with tokens signed by jose.
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { SignJWT, exportJWK, generateKeyPair } from 'jose'

export async function startProvider(email) {
  const key = { alg: 'RS256', kid: 'platform-1' }
  const { publicKey, privateKey } = await generateKeyPair(key.alg)
  const keySet = JSON.stringify({ keys: [{ ...(await exportJWK(publicKey)), ...key }] })
  const server = createServer((_, response) => response.end(keySet)).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const issuer = `http://127.0.0.1:${server.address().port}`

  const token = (typ, audience, claims) =>
    new SignJWT(claims).setProtectedHeader({ ...key, typ }).setIssuer(issuer).setSubject('platform-user-1').setAudience(audience).setJti(randomUUID()).setIssuedAt()

  return {
    issuer,
    stop: () => server.close().closeAllConnections(),
    idJag(audience) {
      const claims = { client_id: issuer, auth_time: Math.floor(Date.now() / 1000), email, email_verified: true }
      return token('oauth-id-jag+jwt', audience, claims).setExpirationTime('5m').sign(privateKey)
    },
    /** Tells the app, which `metadata` describes, that the user has taken the delegation back. */
    async revoke({ resource, agent_auth }) {
      const body = await token('secevent+jwt', resource, { events: { [agent_auth.events_supported[0]]: {} } }).sign(privateKey)
      return fetch(agent_auth.events_endpoint, { method: 'POST', headers: { 'content-type': 'application/secevent+jwt' }, body })
    },
  }
}
