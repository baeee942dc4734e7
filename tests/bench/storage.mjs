// The OAuth endpoints and the maintenance pass over many grants, and an outside issuer's tokens.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { DatabaseSync } from 'node:sqlite'
import { SignJWT, exportJWK, generateKeyPair } from 'jose'
import { json, serve } from '../package/support/site.mjs'
import { compare, medianMilliseconds, prepare } from './lib/load.mjs'
import { accessToken, approve, postTo, register } from './lib/oauth.mjs'
import { program } from './lib/programs.mjs'
import { call, smallNote } from './lib/requests.mjs'
import { scratch, startWithSignIn } from './lib/servers.mjs'

const DAY = 86_400_000
const ownNote = (token) => call(smallNote, { name: 'create_own_note', token })
const psql = (url, sql) => execFileSync('psql', [url, '--quiet', '--set=ON_ERROR_STOP=1', '--command', sql])

// Each makes an empty database, and says how to run SQL in it and how it writes a random key.
const DATABASES = {
  sqlite(name) {
    const file = `${scratch}/${name}.sqlite`
    function run(sql) {
      const database = new DatabaseSync(file)
      database.exec(`PRAGMA cache_size = -1000000; ${sql}`)
      database.close()
    }
    return { url: `sqlite://${file}`, run, random: 'hex(randomblob(21))' }
  },
  postgres(name) {
    psql(process.env.TEST_POSTGRES_URL, `CREATE DATABASE ${name}`)
    const url = new URL(`/${name}`, process.env.TEST_POSTGRES_URL).href
    return { url, run: (sql) => psql(url, `${sql}; ANALYZE`), random: 'md5(random()::text)' }
  },
}

/** Ten grants a user, with two tokens each. One in ten lapsed long ago. */
const grants = (count, random, now = Date.now()) => `
  WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${count})
  INSERT INTO suprnova_oauth_grants
    (id, user_id, epoch, client_id, client_name, client_host, resource, scope, created_at, last_used_at, ends_at)
  SELECT ${random}, 'user ' || n / 10, '', 'other', 'Other', '', '', '', 0, 0,
    CASE n % 10 WHEN 0 THEN n ELSE ${now + DAY} + n END FROM numbers;
  INSERT INTO suprnova_oauth_tokens (digest, kind, grant_id, scope, expires_at)
  SELECT ${random}, kind, id, '', ends_at
  FROM suprnova_oauth_grants, (SELECT 'access' AS kind UNION SELECT 'refresh') AS kinds WHERE client_id = 'other'`

/** As many registrations that nobody approved as the table keeps, so that each new one drops the oldest. */
const unapprovedClients = (random) => `
  WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 10000)
  INSERT INTO suprnova_oauth_clients (id, metadata, stored_at)
  SELECT ${random}, '${JSON.stringify({ client_name: 'x'.repeat(300) })}', ${Date.now() - DAY / 24} + n FROM numbers`

async function withGrants(database, count, rounds) {
  const server = await startWithSignIn('--database', database.url)
  // The first use makes the tables.
  const token = await accessToken(server.url)
  database.run(grants(count, database.random))
  database.run(unapprovedClients(database.random))
  const client_id = await register(server.url)
  const forms = []
  while (forms.length < 200) forms.push(await approve(server.url, client_id, `${forms.length}`))
  const issued = []
  const ask = (form) => postTo(`${server.url}/oauth/token`, form)
  const refresh = ({ refresh_token }) => ask(new URLSearchParams({ grant_type: 'refresh_token', refresh_token, client_id }))
  const figures = {
    call_us: (await compare({ call: await prepare(server, ownNote(token)) }, rounds)).microseconds('call'),
    exchange_ms: await medianMilliseconds(200, async (n) => issued.push(await ask(forms[n]))),
    refresh_ms: await medianMilliseconds(200, (n) => refresh(issued[n])),
    register_ms: await medianMilliseconds(200, () => register(server.url)),
  }
  server.stop()
  const prune = (lapsed) => {
    const report = execFileSync(program('sign-in'), ['--database', database.url, 'agents:prune'], { encoding: 'utf8' })
    assert.match(report, new RegExp(`tokens deleted: ${2 * lapsed}\nended grants deleted: ${lapsed}\n`))
  }
  figures.prune_tenth_ms = await medianMilliseconds(1, () => prune(count / 10))
  figures.prune_nothing_ms = await medianMilliseconds(3, () => prune(0))
  return figures
}

async function outsideIssuer(rounds) {
  const pairs = { ES256: await generateKeyPair('ES256'), RS256: await generateKeyPair('RS256') }
  const keys = await Promise.all(Object.entries(pairs).map(async ([kid, { publicKey }]) => ({ ...(await exportJWK(publicKey)), kid })))
  const issuer = await serve({ 'GET /keys': json({ keys }) })
  const server = await startWithSignIn('--issuer', issuer.url)
  const claims = { iss: issuer.url, aud: `${server.url}/mcp`, sub: '1', scope: 'notes:write' }
  const cases = {}
  for (const [alg, { privateKey }] of Object.entries(pairs)) {
    const token = new SignJWT(claims).setProtectedHeader({ alg, kid: alg, typ: 'at+jwt' }).setIssuedAt().setExpirationTime('1h')
    cases[alg] = await prepare(server, ownNote(await token.sign(privateKey)))
  }
  const { microseconds } = await compare(cases, rounds)
  server.stop()
  issuer.close()
  return { issuer_es256_call_us: microseconds('ES256'), issuer_rs256_call_us: microseconds('RS256') }
}

export async function measure() {
  const figures = await outsideIssuer(3)
  for (const [kind, create] of Object.entries(DATABASES)) {
    for (const [size, count] of Object.entries({ '100k': 100_000, '1m': 1_000_000 })) {
      const measured = await withGrants(create(`bench_${size}_${process.pid}`), count, 3)
      for (const [name, value] of Object.entries(measured)) figures[`${kind}_${size}_${name}`] = value
    }
  }
  return figures
}
