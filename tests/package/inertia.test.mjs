import assert from 'node:assert/strict'
import { before, describe, test } from 'node:test'
import { eventually } from '../harness/browser.mjs'
import { bundle } from './support/bundle.mjs'
import {
  assertError,
  countRegistrations,
  entry,
  gave,
  html,
  json,
  said,
  startCall,
  useBrowser,
} from './support/site.mjs'

const open = useBrowser()
const HELP = entry('help', 'GET /help', { hints: { readOnlyHint: true } })
const CREATE = entry('create', 'POST /api/notes')

/** A server that speaks Inertia. Tests change its `state`. */
function notesServer(app, state) {
  const render = (component, { url, headers }) => {
    const props = { notes: state.notes, tool: state.tool, errors: state.errors ?? {} }
    const page = {
      component,
      props,
      url,
      version: null,
      agentTools: state.signedIn && component === 'Notes' ? [HELP, CREATE] : [HELP],
    }
    state.errors = undefined
    if (headers['x-inertia']) return { ...json(page), headers: { 'x-inertia': 'true', vary: 'x-inertia' } }
    return html(`<script data-page="app" type="application/json">${JSON.stringify(page)}</script>
      <div id="app"></div><script type="module" src="/app.js"></script>`)
  }
  return {
    'GET /app.js': app,
    'GET /': (request) => render('Notes', request),
    'GET /other': (request) => render('Other', request),
    'POST /api/notes': ({ body }) => json({ count: state.notes.push(JSON.parse(body).title) }),
    'POST /notes': async ({ body }) => {
      if (state.answer) return state.answer()
      const { title } = JSON.parse(body)
      if (title === 'taken') state.errors = { title: 'That title is taken.' }
      else state.notes.push(title)
      return { status: 303, headers: { location: '/' } }
    },
  }
}

for (const fixture of ['inertia-react.jsx', 'inertia-vue.js', 'inertia-svelte.js']) {
  describe(fixture, () => {
    let app
    before(async () => (app = await bundle(fixture)))

    async function start(t, tool) {
      const state = { notes: [], signedIn: true, tool }
      const site = await open(t, notesServer(app, state), { prepare: countRegistrations })
      await site.offers('help', 'create', 'write_note')
      // Read at once: a call must not resolve before the page shows what it did.
      const shown = () =>
        site.page.evaluate(() =>
          ['output', 'input', 'small'].map((tag) => document.querySelector(tag)).map((e) => e.value ?? e.textContent),
        )
      return { ...site, state, shown }
    }

    test('tools follow visits, history moves, partial reloads and signing out', async (t) => {
      const { page, offers, state } = await start(t)
      await page.evaluate(`router.visit('/other')`)
      await offers('help')
      await page.goBack()
      await offers('help', 'create', 'write_note')
      state.signedIn = false
      await page.evaluate(`router.reload({ only: ['notes'] })`)
      await offers('help', 'write_note')
      await page.evaluate(`router.visit('/other', { replace: true })`)
      await offers('help')
      await page.evaluate('uninstall()')
      await offers()
      assert.deepEqual(page.problems, [])
    })

    test('a write resolves once the page shows it, and the reload registers nothing again', async (t) => {
      const { page, call, shown } = await start(t)
      assert.deepEqual(await call('create', { title: 'a' }), gave({ count: 1 }))
      assert.deepEqual(await shown(), ['a', '', ''])
      assert.equal(await page.evaluate('registrations'), 3)
    })

    test('a page that refuses visits still gets answers', async (t) => {
      const { page, call } = await start(t)
      await page.evaluate(`void router.on('before', () => false)`)
      assert.deepEqual(await call('create', { title: 'a' }), gave({ count: 1 }))
      assertError(await call('write_note', { title: 'b' }), /nothing was sent/)
    })

    test('a form tool publishes and fills only what both the schema and the form have', async (t) => {
      const { call, describe, writes, shown } = await start(t)
      const { properties, required } = (await describe('write_note')).inputSchema
      assert.deepEqual([Object.keys(properties), required], [['title', 'body'], ['title']])
      const result = await call('write_note', { title: 'a', body: 'b', secret: 'changed', submit: 1 })
      assert.deepEqual(result, said('The form was submitted. The page is now at /'))
      const [{ body, headers }] = writes()
      assert.deepEqual(JSON.parse(body), { title: 'a', body: 'b', secret: 'kept' })
      assert.deepEqual(
        [headers['suprnova-form-tool'], headers['x-own'], headers['suprnova-tool-call']],
        ['1', 'yes', undefined],
      )
      assert.deepEqual(await shown(), ['a', '', ''])
    })

    test('errors name each field, for the agent and on the page', async (t) => {
      const { call, writes, shown } = await start(t)
      assertError(await call('write_note', { title: '' }), /^title: /m)
      assert.deepEqual(writes(), [])
      assertError(await call('write_note', { title: 'taken' }), /^title: That title is taken\.$/m)
      assert.deepEqual(await shown(), ['', 'taken', 'That title is taken.'])
    })

    test('a refusal and a lost connection are errors', async (t) => {
      const { page, call, state, writes } = await start(t)
      state.answer = () => ({ ...json({ message: 'Slow down.' }, 429), headers: { 'retry-after': '3' } })
      assertError(await call('write_note', { title: 'a' }), /after 3 s/, /Slow down\./)
      state.answer = () => void writes().at(-1).response.destroy()
      assertError(await call('write_note', { title: 'a' }), /may or may not/)
      assert.deepEqual(
        page.problems.filter((problem) => !problem.startsWith('Failed to load resource')),
        [],
      )
    })

    test('a submission that leads elsewhere says where', async (t) => {
      const { page, call, state } = await start(t)
      await page.evaluate(`void router.on('location', () => false)`)
      for (const name of ['x-inertia-location', 'x-inertia-redirect']) {
        state.answer = () => ({ status: 409, headers: { [name]: '/?next#a' } })
        assert.match((await call('write_note', { title: 'a' })).content[0].text, /now at .*\?next/)
      }
    })

    test('a visit from onSuccess does not turn a saved form into an error', async (t) => {
      const { page, call } = await start(t)
      await page.evaluate(`void (window.afterSave = () => router.visit('/other'))`)
      assert.match((await call('write_note', { title: 'a' })).content[0].text, /^The form was submitted/)
    })

    test('a second call is refused while the first runs, and cancelling stops the first', async (t) => {
      const { page, call, state, writes, shown } = await start(t)
      state.answer = () => undefined
      const cancel = await startCall(page, 'write_note', { title: 'first' })
      await eventually(() => assert.equal(writes().length, 1))
      assertError(await call('write_note', { title: 'second' }), /still being submitted/)
      assert.deepEqual([writes().length, (await shown())[1]], [1, 'first'])
      await cancel()
      await writes()[0].closed
    })

    for (const tool of [{ destructive: true }, { action: { method: 'delete', url: '/notes' } }]) {
      test(`a form with ${JSON.stringify(tool)} is filled, and left to the user`, async (t) => {
        const { call, describe, writes, shown } = await start(t, tool)
        assert.equal((await describe('write_note')).annotations.consequentialHint, true)
        assert.match((await call('write_note', { title: 'a' })).content[0].text, /not submitted/)
        assert.deepEqual([await shown(), writes()], [['', 'a', ''], []])
      })
    }
  })
}
