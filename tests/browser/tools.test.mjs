// One suite for every kit: in Chromium's own WebMCP, and again on the polyfill with the flag off.
import assert from 'node:assert/strict'
import { after, afterEach, before, describe, test } from 'node:test'
import { callTool, heading, launch, newPage, offers, press, signIn, submitCredentials } from '../harness/browser.mjs'
import { KITS, startDemo, storedNotes } from '../harness/demo.mjs'

const SERVER_TOOLS = ['search_help', 'search_notes', 'create_note', 'update_note', 'delete_note']
const NOTES_TOOLS = [...SERVER_TOOLS, 'list_visible_notes', 'write_note']

function toolTests(kit, polyfill, browser) {
  let demo, page
  const card = (title) => page.locator('.note', { has: page.getByRole('heading', { name: title, exact: true }) })
  const create = async (title) => (await callTool(page, 'create_note', { title, body: 'Text' })).structuredContent
  const form = () => page.getByRole('form', { name: 'New note' })

  before(async () => ([demo, page] = await Promise.all([startDemo({ kit }), newPage(browser(), { polyfill })])))
  after(() => page.close().then(() => demo.stop()))
  afterEach(() => assert.deepEqual(page.problems.splice(0), []))

  test('a guest gets only search_help', async () => {
    await page.goto(`${demo.url}/login`)
    await offers(page, ['search_help'])
    const { structuredContent, content } = await callTool(page, 'search_help', { q: 'MCP CLIENT', limit: '1' })
    assert.deepEqual(structuredContent.items.map(({ title }) => title), ['Connect an MCP client'])
    assert.deepEqual(content, [])
  })

  test('signing in brings the notes tools', async () => {
    await submitCredentials(page)
    await offers(page, NOTES_TOOLS)
    await page.evaluate(() => (window.sameDocument = true))
  })

  // `count` does not wait, so these show that the page is current when a call resolves.
  test('create_note stores a note, and the page shows it as an agent’s', async () => {
    const input = { title: 'Buy <b>milk</b>', body: 'Two litres </script>', tags: ['home'] }
    const { structuredContent: note } = await callTool(page, 'create_note', input)
    assert.equal(await card(input.title).getByText('Written by an agent').count(), 1)
    assert.deepEqual(note, { id: note.id, ...input })
    assert.deepEqual(await storedNotes(demo, 'milk'), [note])
    assert.ok(await page.evaluate(() => window.sameDocument))
  })

  test('markup and quotes in a note stay text on a page that is loaded anew', async () => {
    const input = { title: '"><img src=x> \'', body: '</textarea></script><!--<script>', tags: ['<i>"'] }
    await callTool(page, 'create_note', input)
    await page.reload()
    await offers(page, NOTES_TOOLS)
    await page.evaluate(() => (window.sameDocument = true))
    for (const text of [input.body, input.tags[0]]) await card(input.title).getByText(text).first().waitFor()
    assert.equal(await page.locator('.note img, .note i').count(), 0)
  })

  test('update_note changes only what it is given', async () => {
    const note = await create('Draft')
    const { structuredContent } = await callTool(page, 'update_note', { id: note.id, title: 'Final' })
    assert.equal(await card('Final').getByText('Edited by an agent').count(), 1)
    assert.deepEqual(structuredContent, { ...note, title: 'Final' })
    assert.deepEqual((await callTool(page, 'search_notes', { q: 'INAL' })).structuredContent.items, [structuredContent])
  })

  test('a write keeps what the user is typing', async () => {
    await form().getByLabel('Title').fill('Half a thought')
    await create('Meanwhile')
    assert.equal(await form().getByLabel('Title').inputValue(), 'Half a thought')
  })

  test('bad input is an error that names the field, and stores nothing', async () => {
    for (const name of ['create_note', 'write_note']) {
      const { isError, content } = await callTool(page, name, { title: '', body: 'Never stored' })
      assert.ok(isError)
      assert.match(content[0].text, /title/)
    }
    assert.deepEqual(await storedNotes(demo, 'Never stored'), [])
  })

  test('a refusal by the server reaches the agent', async () => {
    const missing = await callTool(page, 'update_note', { id: 999, title: 'Nothing' })
    assert.ok(missing.isError)
    assert.match(missing.content[0].text, /There is no note 999/)
    const refused = await callTool(page, 'write_note', { title: 'Refused', body: 'a\0b' })
    assert.ok(refused.isError)
    assert.match(refused.content[0].text, /body.*NUL/s)
  })

  test('delete_note asks first, and a no deletes nothing', async () => {
    const { id } = await create('Doomed')
    page.once('dialog', (dialog) => dialog.dismiss())
    assert.ok((await callTool(page, 'delete_note', { id })).isError)
    assert.equal((await storedNotes(demo, 'Doomed')).length, 1)

    page.once('dialog', (dialog) => dialog.accept())
    assert.ok(!(await callTool(page, 'delete_note', { id })).isError)
    assert.equal(await card('Doomed').count(), 0)
    assert.deepEqual(await storedNotes(demo, 'Doomed'), [])
  })

  test('write_note submits the form that the user sees, marked as a form tool', async () => {
    const sent = page.waitForRequest((request) => request.method() === 'POST')
    const { isError, content } = await callTool(page, 'write_note', { title: 'By the form', body: 'Filled in' })
    assert.ok(!isError, content[0].text)
    assert.equal(await card('By the form').getByText('Written by an agent').count(), 1)
    const headers = (await sent).headers()
    assert.deepEqual([headers['suprnova-form-tool'], headers['suprnova-tool-call']], ['1', undefined])
    assert.equal(await form().getByLabel('Title').inputValue(), '')
  })

  test('list_visible_notes follows the screen', async () => {
    assert.deepEqual((await callTool(page, 'list_visible_notes')).structuredContent.items, await storedNotes(demo, ''))
    await page.getByRole('searchbox').fill('milk')
    await page.keyboard.press('Enter')
    await card('Final').waitFor({ state: 'detached' })
    await card('Buy <b>milk</b>').waitFor()
    assert.deepEqual((await callTool(page, 'list_visible_notes')).structuredContent.items, await storedNotes(demo, 'milk'))
  })

  test('tools leave with their page, come back with it, and end at sign-out', async () => {
    await page.getByRole('link', { name: 'Account' }).click()
    await heading(page, 'Account')
    await offers(page, ['search_help'])
    await page.goBack()
    await offers(page, NOTES_TOOLS)
    await press(page, 'Sign out')
    await heading(page, 'Sign in')
    await offers(page, ['search_help'])
  })
}

const withForms = KITS.filter((kit) => kit !== 'api')

describe('with WebMCP', () => {
  let browser
  before(async () => (browser = await launch()))
  after(() => browser.close())
  for (const kit of withForms) describe(kit, () => toolTests(kit, false, () => browser))

  test('the api kit’s page offers the server tools', { skip: !KITS.includes('api') }, async (t) => {
    const [demo, page] = await Promise.all([startDemo({ kit: 'api' }), newPage(browser)])
    t.after(() => page.close().then(() => demo.stop()))
    await signIn(page, demo)
    await offers(page, SERVER_TOOLS)
    await callTool(page, 'create_note', { title: 'Listed', body: '' })
    assert.equal(await page.getByRole('heading', { name: 'Listed' }).count(), 1)
  })
})

describe('on the polyfill', () => {
  let browser
  before(async () => (browser = await launch({ webmcp: false })))
  after(() => browser.close())
  for (const kit of withForms) describe(kit, () => toolTests(kit, true, () => browser))
})
