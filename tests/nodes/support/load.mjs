// Journeys that run on through a fault, and the audit afterwards.
import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { Client } from './client.mjs'
import { isLong } from './cluster.mjs'
import { BROKEN_ROWS, claimJourney, grantJourney } from './journeys.mjs'

export const SEED = Number(process.env.SEED ?? 1)
const MAX_JOURNEYS = 200_000
const PATIENCE = 60_000

/** Numbers from 0 to 1 that depend on the seed alone (Park and Miller's generator). */
export function seeded(seed) {
  let state = 1 + ((seed * 2_654_435_761) % 2_147_483_646)
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647
}

/** Polls until `check` is true. */
export async function until(what, check, patience = PATIENCE) {
  const deadline = performance.now() + patience
  while (!(await check())) {
    assert.ok(performance.now() < deadline, `waited in vain until ${what}`)
    await sleep(100)
  }
}

export class Load {
  requests = 0
  journeys = 0
  /** How often each kind of failure made a client try again. */
  setbacks = {}
  #checks = []
  #workers = []
  #isOver = false
  #failure

  /** Runs until `audit`, or for `seconds` at most. */
  static async start(t, cluster, { workers = 4, seconds = 120, pause = 0 } = {}) {
    const load = new Load()
    load.cluster = cluster
    load.user = await new Client(cluster.nodes).signIn()
    // The demo keeps the default budgets, which one user would exhaust at once.
    const refill = setInterval(() => cluster.redis?.flush(), 50)
    t.after(() => (clearInterval(refill), (load.#isOver = true)))
    const deadline = performance.now() + seconds * 1000
    for (let worker = 0; worker < workers; worker++) load.#workers.push(load.#work(seeded(SEED + worker + 1), deadline, pause))
    return load
  }

  async #work(random, deadline, pause) {
    const client = this.user.on(this.cluster.nodes, { around: (send) => this.#retry(send) })
    while (!this.#isOver && performance.now() < deadline && this.journeys < MAX_JOURNEYS) {
      try {
        const check = await (random() < 0.5 ? grantJourney : claimJourney)(client, random)
        if (check) this.#checks.push(check)
        this.journeys++
        if (pause) await sleep(pause)
      } catch (error) {
        this.#failure ??= error
        this.#isOver = true
      }
    }
  }

  async #retry(send) {
    const deadline = performance.now() + PATIENCE
    for (let wasRetried = false; ; wasRetried = true) {
      this.requests++
      const answer = await send().catch((error) => (/^(ECONN|EPIPE)/.test(error.code) ? undefined : Promise.reject(error)))
      const setback = setbackOf(answer)
      if (!setback) return { ...answer, wasRetried }
      this.setbacks[setback] = (this.setbacks[setback] ?? 0) + 1
      assert.ok(performance.now() < deadline && !this.#failure, `no recovery from: ${setback} ${answer?.text}`)
      await sleep(20)
    }
  }

  /** Waits until `count` more journeys have ended. */
  async progress(count = 4) {
    const goal = this.journeys + count
    await until('the load moves on', () => this.journeys >= goal || this.#failure)
    if (this.#failure) throw this.#failure
  }

  /** Ends the load, and checks every rule. `allowed` names the setbacks that the fault explains. */
  async audit(t, allowed) {
    this.#isOver = true
    await Promise.all(this.#workers)
    if (this.#failure) throw this.#failure
    await this.#deliverEvents()
    const checks = this.#checks.values()
    await Promise.all(this.#workers.map(() => runAll(checks)))
    for (const [fault, rows] of Object.entries(BROKEN_ROWS)) {
      assert.equal(await this.cluster.database.query(`SELECT COUNT(*) FROM (${rows}) AS found`), '0', fault)
    }
    t.diagnostic(`seed ${SEED}: ${this.journeys} journeys, ${this.requests} requests, retried after ${JSON.stringify(this.setbacks)}`)
    assert.ok(this.#checks.length > 0)
    assert.deepEqual(Object.keys(this.setbacks).filter((setback) => !allowed.includes(setback)), [])
  }

  /** An event that a fault interrupted waits for its lease, then for a start or a maintenance pass. */
  async #deliverEvents() {
    const { database, nodes } = this.cluster
    const isDone = async () => (await database.query('SELECT COUNT(*) FROM suprnova_agent_claim_events WHERE delivered_at IS NULL')) === '0'
    if (!isLong && !(await isDone())) {
      await database.query('UPDATE suprnova_agent_claim_events SET due_at = 0 WHERE due_at IS NOT NULL')
      await nodes[0].stop()
      await nodes[0].start()
    }
    await until('every claim event is delivered', isDone, isLong ? 420_000 : PATIENCE)
  }
}

async function runAll(checks) {
  for (const check of checks) await check()
}

function setbackOf(answer) {
  if (!answer) return 'no answer'
  if ([429, 503].includes(answer.status)) return String(answer.status)
  if (answer.json.result?.isError && /\b503\b/.test(answer.text)) return 'tool 503'
}
