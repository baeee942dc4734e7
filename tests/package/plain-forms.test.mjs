import assert from 'node:assert/strict'
import { test } from 'node:test'
import { eventually } from '../harness/browser.mjs'
import { form, plainPage } from './support/plain-page.mjs'
import { answerDialogs, assertError, html, said, useBrowser } from './support/site.mjs'

const open = useBrowser()
const POST = 'method="post" action="/notes"'
const FIELDS = `
  <label>Title <input name="title" required minlength="2" maxlength="9" pattern="[a-z ]+"></label>
  <label for="body">Body</label><textarea id="body" name="body">draft</textarea>
  <input name="stars" type="number" min="1" max="5" data-agent-description="How many stars">
  <input name="price" type="number" step="0.5" aria-label="Price">
  <input name="volume" type="range" value="10">
  <input name="due" type="date">
  <label><input name="pinned" type="checkbox" checked> Pinned</label>
  <label>Folder <select name="folder"><option value="1">Work<option value="2">Home<option disabled>Old</select></label>
  <select name="tags" multiple><option>a<option selected>b<option>c</select>
  <fieldset><legend>Size</legend>
    <label><input type="radio" name="size" value="s" checked> Small</label><label><input type="radio" name="size" value="l"> Large</label>
  </fieldset>
  <input type="checkbox" name="days" value="mon"><input type="checkbox" name="days" value="tue">
  <input type="hidden" name="_token" value="t"><input type="password" name="password"><input type="file" name="file">
  <input name="shown_password" autocomplete="new-password"><input name="fixed" value="f" readonly>
  <fieldset disabled><input name="off"></fieldset><p hidden><input name="trap"></p>`

async function start(t, body, answer = html('saved')) {
  const site = await open(t, { 'GET /': plainPage(body), '*': answer })
  await site.offers('write')
  site.requests.length = 0
  const values = () => site.page.evaluate(() => String(new URLSearchParams(new FormData(document.forms[0]))))
  const sent = () => eventually(() => Object.groupBy([...new URLSearchParams(site.writes()[0].body)], ([name]) => name))
  return {
    ...site,
    values,
    sent: async () =>
      Object.fromEntries(
        Object.entries(await sent()).map(([name, pairs]) => [name, pairs.map(([, value]) => value).join()]),
      ),
  }
}

test('the schema comes from the fields and labels that a user can fill', async (t) => {
  const { describe } = await start(t, form(POST, FIELDS))
  assert.deepEqual((await describe('write')).inputSchema, {
    type: 'object',
    required: ['title'],
    properties: {
      title: { type: 'string', minLength: 2, maxLength: 9, pattern: '^(?:[a-z ]+)$', description: 'Title' },
      body: { type: 'string', description: 'Body' },
      stars: { type: 'integer', minimum: 1, maximum: 5, description: 'How many stars' },
      price: { type: 'number', description: 'Price' },
      volume: { type: 'integer' },
      due: { type: 'string', description: 'Write it as YYYY-MM-DD' },
      pinned: { type: 'boolean', description: 'Pinned' },
      folder: { type: 'string', enum: ['1', '2'], description: 'Folder\n"1": Work\n"2": Home' },
      tags: { type: 'array', items: { type: 'string', enum: ['a', 'b', 'c'] } },
      size: { type: 'string', enum: ['s', 'l'], description: 'Size\n"s": Small\n"l": Large' },
      days: { type: 'array', items: { type: 'string', enum: ['mon', 'tue'] } },
    },
  })
})

test('a call fills each kind of field, marks the submission, and loads the answer', async (t) => {
  const { page, call, sent } = await start(t, form(POST, FIELDS))
  const input = {
    title: 'a b',
    body: 'x\ny',
    stars: '4',
    price: 1.5,
    due: '2027-01-02',
    pinned: false,
    folder: '2',
    tags: ['a', 'c'],
    size: 'l',
    days: ['tue'],
  }
  const barred = { _token: 'no', password: 'no', shown_password: 'no', fixed: 'no', off: 'no', trap: 'no' }
  assert.deepEqual(
    await call('write', { ...input, ...barred }),
    said('The form was submitted. The page is loading the answer.'),
  )
  assert.deepEqual(await sent(), {
    ...{
      title: 'a b',
      body: 'x\r\ny',
      stars: '4',
      price: '1.5',
      volume: '10',
      due: '2027-01-02',
      folder: '2',
      tags: 'a,c',
      size: 'l',
      days: 'tue',
    },
    ...{ _token: 't', password: '', file: '', shown_password: '', fixed: 'f', trap: '', _suprnova_form_tool: '1' },
  })
  await page.getByText('saved').waitFor()
})

test('an impossible value or an invalid form changes nothing and sends nothing', async (t) => {
  const { page, call, values, requests } = await start(t, form(`${POST} oninput="window.heard = true"`, FIELDS))
  const before = await values()
  for (const bad of [
    { title: 'A1' },
    { folder: 'Old' },
    { due: 'tomorrow' },
    { volume: 101 },
    { price: 0.7 },
    { stars: 6 },
  ]) {
    const result = await call('write', { title: 'fine', pinned: false, folder: '2', size: 'l', tags: [], ...bad })
    assertError(result, new RegExp(`^${Object.keys(bad)}: `, 'm'))
    assert.equal(await values(), before)
  }
  assert.deepEqual([requests, await page.evaluate('window.heard')], [[], undefined])
})

test('a line break in a field of one line is refused, not dropped', async (t) => {
  const { call } = await start(t, form(POST))
  assertError(await call('write', { title: 'a\nb' }), /^title: The field cannot hold/m)
})

test('a required field that only the user can fill stops the call', async (t) => {
  const { call, requests } = await start(
    t,
    form(POST, '<input name="title"><input type="password" name="password" required>'),
  )
  assertError(await call('write', { title: 'a' }), /^password: /m)
  assert.deepEqual(requests, [])
})

test("the page's scripts see the values, and their verdicts count", async (t) => {
  const check = `this.setCustomValidity(this.value === 'bad' ? 'Not that.' : ''); this.nextSibling.disabled = this.value === 'wait'`
  const { call, requests, sent } = await start(t, form(POST, `<input name="title" oninput="${check}">`))
  assertError(await call('write', { title: 'bad' }), /^title: Not that\.$/m)
  assertError(await call('write', { title: 'wait' }), /cannot be submitted now/)
  assert.deepEqual(requests, [])
  await call('write', { title: 'good' })
  assert.equal((await sent()).title, 'good')
})

test('a second call sends nothing while the first is on its way', async (t) => {
  const { page, writes } = await start(t, form(POST), () => undefined)
  const results = await page.evaluate(async () => {
    const { callTool } = await import('/pkg/standalone/api.js')
    const call = (title) => callTool('write', { title })
    return [...(await Promise.all([call('a'), call('b')])), await call('c')]
  })
  assert.deepEqual(
    results.map(({ isError }) => isError),
    [undefined, true, true],
  )
  await eventually(() =>
    assert.deepEqual(
      writes().map(({ body }) => body),
      ['title=a&_suprnova_form_tool=1'],
    ),
  )
})

test("a script may take the submission, and the user's own is not marked after it", async (t) => {
  const onsubmit = 'event.preventDefault(); window.marked = new FormData(this).has(`_suprnova_form_tool`)'
  const { page, call } = await start(t, form(`onsubmit="${onsubmit}"`))
  assert.deepEqual(await call('write', { title: 'a' }), said("The form was submitted to the page's own script."))
  assert.equal(await page.evaluate('marked'), true)
  await page.getByRole('button').click()
  assert.equal(await page.evaluate('marked'), false)
})

test("fields that hide the form's own properties are ordinary fields", async (t) => {
  const names = [
    'elements',
    'action',
    'method',
    'submit',
    'name',
    'matches',
    'getAttribute',
    'appendChild',
    'addEventListener',
    'then',
  ]
  const { call, sent } = await start(t, form(POST, names.map((name) => `<input name="${name}">`).join('')))
  const input = Object.fromEntries(names.map((name) => [name, 'x']))
  assert.equal((await call('write', input)).isError, undefined)
  assert.deepEqual(await sent(), { ...input, _suprnova_form_tool: '1' })
})

for (const [how, markup, question] of [
  [
    'a _method field',
    form(POST, '<input name="title"><input type="hidden" name="_method" value="DELETE">'),
    /Allow the agent to run "write"/,
  ],
  [
    'its button',
    form(POST, '<input name="title"><button name="_method" value="delete">Delete</button>'),
    /Allow the agent/,
  ],
  ['data-agent-confirm', form(`${POST} data-agent-confirm="Send it to all?"`), /^Send it to all\?/],
]) {
  test(`a form that is destructive by ${how} asks before it fills a field`, async (t) => {
    const { page, call, describe, requests, sent } = await start(t, markup)
    assert.equal((await describe('write')).annotations.consequentialHint, true)
    const questions = answerDialogs(page, false)
    assertError(await call('write', { title: 'a' }), /did not allow/)
    assert.match(questions[0], question)
    assert.deepEqual([requests, await page.locator('[name=title]').inputValue()], [[], ''])
    answerDialogs(page, true)
    await call('write', { title: 'a' })
    assert.equal((await sent()).title, 'a')
  })
}

test('a tool follows its form as the document changes', async (t) => {
  const { page, offers, describe } = await start(t, form(POST))
  await page.evaluate((more) => document.body.insertAdjacentHTML('beforeend', more), form(POST, '', 'other'))
  await offers('write', 'other')
  await page.evaluate(() => (document.querySelector('input').disabled = true))
  await eventually(async () => assert.deepEqual((await describe('write')).inputSchema.properties, {}))
  await page.evaluate(() => document.forms[0].remove())
  await offers('other')
  assert.deepEqual(page.problems, [])
})

test('only a change that a tool may depend on makes the forms be read again', async (t) => {
  const body = `<p id="clock">0</p><div><label for="far">Old</label></div>${form(POST, '<input id="far" name="far">')}`
  const { page, describe } = await start(t, body)
  const scansAfter = (change) =>
    page.evaluate(`(async () => {
      let scans = 0
      document.querySelectorAll = (selector) => ((scans += 1), Document.prototype.querySelectorAll.call(document, selector))
      ${change}
      await new Promise(setTimeout)
      return scans
    })()`)
  assert.equal(await scansAfter(`clock.firstChild.data = '1'; clock.innerHTML = '<b>2</b>'`), 0)
  const described = (text) =>
    eventually(async () => assert.equal((await describe('write')).inputSchema.properties.far.description, text))
  assert.equal(await scansAfter(`far.labels[0].firstChild.data = 'New'`), 1)
  await described('New')
  await page.evaluate('far.labels[0].parentElement.remove()')
  await described(undefined)
})
