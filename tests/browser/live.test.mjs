// Live components in Chromium: what the other kits do not have.
import assert from 'node:assert/strict'
import { after, afterEach, before, beforeEach, describe, test } from 'node:test'
import { callTool, eventually, heading, launch, newPage, offers, press, signIn } from '../harness/browser.mjs'
import { KITS, TOKEN, callOverMcp, startDemo, storedNotes } from '../harness/demo.mjs'
import { review } from '../harness/review.mjs'

const skip = !KITS.includes('live')
const toolsOf = (key) => ['add_to_counter', 'peek_counter', 'reset_counter'].map((name) => `${name}-${key}`)
const COUNTERS_TOOLS = ['search_help', 'add_to_tally-main', ...toolsOf('left'), ...toolsOf('right')]

let demo, page
const counter = (side) => page.getByRole('region', { name: `${side} counter` })
const count = (scope) => scope.getByRole('status').innerText()
const shows = (scope, number) => eventually(async () => assert.equal(await count(scope), `${number}`))
const alert = (text) => page.getByRole('alert').filter({ hasText: text }).waitFor()
const newNote = () => page.getByRole('form', { name: 'New note' })
const settled = () => page.locator('[aria-busy]').waitFor({ state: 'detached' })

/** Holds back the island requests that follow, until `release` is called. */
async function holdRequests() {
  const { promise, resolve } = Promise.withResolvers()
  const held = []
  await page.route('**/_live/**', (route) => {
    held.push(route.request())
    return promise.then(() => route.continue())
  })
  return { held, release: resolve }
}

/** Spends an island's snapshot behind the page's back, as a copy of the tab would. */
async function spend(key, action) {
  const root = page.locator(`[live\\:key=${key}]`)
  const [url, snapshot] = await Promise.all(['live:url', 'live:snapshot'].map((name) => root.getAttribute(name)))
  assert.equal((await page.request.post(`${demo.direct}${url}/${action}`, { data: { snapshot } })).status(), 200)
}

function session(options, env) {
  let browser
  before(async () => {
    ;[browser, demo] = await Promise.all([launch(options), startDemo({ kit: 'live', env })])
    page = await newPage(browser)
    await signIn(page, demo)
  })
  after(() => browser.close().then(() => demo.stop()))
  afterEach(async () => {
    await page.unrouteAll()
    assert.deepEqual(page.problems.splice(0), [])
  })
}

describe('with WebMCP', { skip }, () => {
  session()
  beforeEach(() => page.goto(`${demo.url}/counters`))

  test('a click and a tool call change the same counter, and not its twin', async () => {
    await offers(page, COUNTERS_TOOLS)
    await press(counter('Left'), 'Add one')
    const added = await callTool(page, 'add_to_counter-left', { amount: '4' })
    assert.deepEqual(added, { content: [], structuredContent: { outcome: 'accepted', state: { count: 5, label: 'Left counter' } } })
    assert.deepEqual([await count(counter('Left')), await count(counter('Right'))], ['5', '10'])

    await press(counter('Right'), 'Add one')
    const peeked = await callTool(page, 'peek_counter-right')
    assert.deepEqual(peeked.structuredContent.state, { count: 11, label: 'Right counter' })
    await review(page, 'live-counters')
  })

  test('calls that overlap run in turn, and each counts', async () => {
    const results = await Promise.all([1, 2, 3, 4].map((amount) => callTool(page, 'add_to_counter-left', { amount })))
    assert.deepEqual(results.filter(({ isError }) => isError), [])
    assert.equal(await count(counter('Left')), '10')
  })

  test('bad input names its field, and a destructive tool asks first', async () => {
    const refused = await callTool(page, 'add_to_counter-right', { amount: -1 })
    assert.ok(refused.isError)
    assert.match(refused.content[0].text, /amount/)
    page.once('dialog', (dialog) => dialog.dismiss())
    assert.ok((await callTool(page, 'reset_counter-right')).isError)
    assert.equal(await count(counter('Right')), '10')
    page.once('dialog', (dialog) => dialog.accept())
    await callTool(page, 'reset_counter-right')
    assert.equal(await count(counter('Right')), '0')
  })

  test('tools leave with their island, and come back with it', async () => {
    await offers(page, COUNTERS_TOOLS)
    await page.evaluate(() => (window.left = document.querySelector('[live\\:key=left]')).remove())
    await offers(page, COUNTERS_TOOLS.filter((name) => !name.endsWith('-left')))
    await page.evaluate(() => document.querySelector('main').append(window.left))
    assert.equal((await callTool(page, 'add_to_counter-left', { amount: 2 })).structuredContent.state.count, 2)
  })

  test('a stale snapshot is an error for the agent, whose next call works', async () => {
    await spend('left', 'peek')
    const refused = await callTool(page, 'add_to_counter-left', { amount: 5 })
    assert.ok(refused.isError)
    assert.match(refused.content[0].text, /409.*nothing was run/)
    assert.equal((await callTool(page, 'add_to_counter-left', { amount: 1 })).structuredContent.state.count, 1)
  })

  test('a server tool’s write renders the island again, in its own state', async () => {
    await page.goto(`${demo.url}/notes`)
    await page.getByRole('searchbox').fill('pear')
    await page.keyboard.press('Enter')
    await page.getByText('No note matches').waitFor()
    for (const title of ['A pear', 'An apple']) await callTool(page, 'create_note', { title, body: '' })
    assert.deepEqual(await page.locator('.note h2').allInnerTexts(), ['A pear'])
  })
})

describe('for a person, with no WebMCP', { skip }, () => {
  session({ webmcp: false })
  beforeEach(() => page.goto(`${demo.url}/counters`))

  test('clicks wait their turn, keep the focus and load no runtime', async () => {
    const { held, release } = await holdRequests()
    await counter('Left').getByRole('button', { name: 'Add one' }).click({ clickCount: 3 })
    await press(counter('Right'), 'Add one')
    await eventually(() => assert.equal(held.length, 2))
    release()
    await shows(counter('Left'), 3)
    await shows(counter('Right'), 11)
    assert.ok(await counter('Right').getByRole('button', { name: 'Add one' }).evaluate((button) => button.matches(':focus')))

    const loaded = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name.split('/').pop()))
    assert.ok(loaded.includes('live.js'))
    assert.deepEqual(loaded.filter((name) => /runtime|twin|wasm/.test(name)), [])
  })

  test('a form shows its field’s error, and is cleared by a success', async () => {
    const [tally, amount] = [page.getByRole('form', { name: 'Tally' }), page.getByLabel('Amount')]
    await amount.fill('many')
    await amount.press('Enter')
    await tally.locator('[live\\:error=amount]').getByText(/integer/).waitFor()
    assert.deepEqual([await amount.inputValue(), await amount.getAttribute('aria-invalid')], ['many', 'true'])
    await review(page, 'live-invalid')

    await amount.fill('7')
    await amount.press('Enter')
    await shows(tally, 7)
    assert.deepEqual([await amount.inputValue(), await amount.getAttribute('aria-invalid')], ['', null])
    assert.equal(await page.getByRole('alert').count(), 0)
  })

  test('Enter twice submits once, and text typed meanwhile stays', async () => {
    const { release } = await holdRequests()
    await page.getByLabel('Amount').fill('2')
    await page.keyboard.press('Enter')
    await page.keyboard.press('Enter')
    await page.keyboard.type('5')
    release()
    await settled()
    await page.keyboard.type('0')
    assert.deepEqual([await count(page.getByRole('form')), await page.getByLabel('Amount').inputValue()], ['2', '250'])
  })

  test('a click carries the app’s CSRF token', async () => {
    await page.evaluate(() => document.head.insertAdjacentHTML('beforeend', '<meta name="csrf-token" content="the token">'))
    const sent = page.waitForRequest('**/_live/**')
    await press(counter('Left'), 'Add one')
    assert.equal((await sent).headers()['x-csrf-token'], 'the token')
  })

  test('a redirect is followed, unless it is a script', async () => {
    const redirect = async (to) => {
      const json = { snapshot: null, html: null, redirect: to, result: null }
      await page.route('**/_live/**', (route) => route.fulfill({ json, headers: { 'suprnova-live': 'patch' } }))
      await press(counter('Left'), 'Add one')
    }
    await redirect('javascript:document.title = "ran"')
    await eventually(() => assert.deepEqual(page.problems, ['An action cannot redirect to javascript:']))
    page.problems.length = 0
    await redirect('/account')
    await heading(page, 'Account')
  })

  test('a lost connection is said, and the next click works', async () => {
    await page.route('**/_live/**', (route) => route.abort(), { times: 1 })
    await press(counter('Left'), 'Add one')
    await alert('did not answer')
    assert.match(page.problems.shift(), /ERR_FAILED/)
    await press(counter('Left'), 'Add one')
    await shows(counter('Left'), 1)
  })

  test('clicks that wait behind a lapse do not run on the new state', async () => {
    await spend('left', 'peek')
    const { held, release } = await holdRequests()
    await counter('Left').getByRole('button', { name: 'Add one' }).click({ clickCount: 2 })
    release()
    await alert('out of date')
    await settled()
    assert.deepEqual([held.length, await count(counter('Left'))], [1, '0'])
  })

  test('the first click after Back works', async () => {
    await press(counter('Left'), 'Add one')
    await shows(counter('Left'), 1)
    await page.goto(`${demo.url}/account`)
    await page.goBack()
    await settled()
    const before = Number(await count(counter('Left')))
    await press(counter('Left'), 'Add one')
    await shows(counter('Left'), before + 1)
  })

  test('a lapse loses nothing typed, even in a form that it closes', async () => {
    await callOverMcp(demo.mcp, TOKEN, 'create_note', { title: 'Old', body: '' })
    await page.goto(`${demo.url}/notes`)
    const card = page.locator('.note')
    await newNote().getByLabel('Title').fill('Half a thought')
    await press(card, 'Edit')
    await card.getByLabel('Text').fill('A long edit')
    await spend('notes', 'turn')
    await press(card, 'Save changes')
    await alert('out of date')
    await review(page, 'live-lapsed')
    assert.deepEqual(await storedNotes(demo, 'A long edit'), [])

    await press(card, 'Edit')
    await press(card, 'Save changes')
    await card.locator('.text', { hasText: 'A long edit' }).waitFor()
    assert.equal(await newNote().getByLabel('Title').inputValue(), 'Half a thought')
  })
})

describe('once snapshots have expired', { skip }, () => {
  session({ webmcp: false }, { LIVE_LEDGER_INSTANCE_LIFETIME_MS: '1' })

  test('a form is refused, keeps its text and gets a new snapshot', async () => {
    const snapshot = () => page.locator('[live\\:snapshot]').getAttribute('live:snapshot')
    const first = await snapshot()
    await newNote().getByLabel('Title').fill('Too late')
    await page.keyboard.press('Enter')
    await alert('has expired')
    assert.equal(await newNote().getByLabel('Title').inputValue(), 'Too late')
    assert.notEqual(await snapshot(), first)
    assert.deepEqual(await storedNotes(demo, 'Too late'), [])
  })
})
