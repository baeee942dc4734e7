import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { eventually } from '../harness/browser.mjs'
import { form, HTMX, htmxScript, plainPage } from './support/plain-page.mjs'
import { answerDialogs, assertError, entry, json, said, startCall, useBrowser } from './support/site.mjs'

const open = useBrowser()
const head = '<script src="/htmx.js"></script>'
const fragment = (body, status = 200, headers = {}) => ({ status, type: 'text/html', body, headers })
const POST = 'hx-post="/notes" hx-target="#list"'

for (const version of Object.keys(HTMX)) {
  describe(`htmx ${version}`, () => {
    async function start(t, markup, answer) {
      const routes = {
        'GET /': plainPage(`${markup}<ul id="list"></ul>`, { head }),
        'GET /htmx.js': htmxScript(version),
        '*': answer,
      }
      const site = await open(t, routes)
      await site.offers('write')
      return { ...site, list: () => site.page.evaluate(() => document.querySelector('#list').textContent) }
    }

    for (const [where, markup] of [
      ['form', form(POST)],
      ['button', form('', `<input name="title"><button ${POST}>Add</button>`)],
    ]) {
      test(`a request of the ${where} is marked by a header, and its words are the result`, async (t) => {
        const { page, call, writes, list } = await start(
          t,
          markup,
          fragment('<li>One</li><li>Two<input type="hidden" value="token"></li>'),
        )
        assert.deepEqual(await call('write', { title: 'a' }), said('One Two'))
        assert.equal(await list(), 'OneTwo')
        await page.getByRole('button').first().click()
        await eventually(() => assert.equal(writes().length, 2))
        assert.deepEqual(
          writes().map(({ body, headers }) => [body, headers['suprnova-form-tool']]),
          [
            ['title=a', '1'],
            ['title=a', undefined],
          ],
        )
        assert.deepEqual(page.problems, [])
      })
    }

    test('refusals, failures and redirects each give a sensible result', async (t) => {
      let answer = fragment('<p>title: That title is taken.</p>', 422)
      const { call } = await start(t, form(POST), ({ response }) => answer ?? void response.destroy())
      assertError(await call('write', { title: 'a' }), /title: That title is taken\./)
      answer = fragment('<p>secret</p>', 500)
      assertError(await call('write', { title: 'a' }), /^The server failed \(HTTP 500\)\.$/)
      answer = undefined
      assertError(await call('write', { title: 'a' }), /may or may not/)
      answer = fragment('', 200, { 'hx-redirect': '#done' })
      assert.deepEqual(await call('write', { title: 'a' }), said('Done. The app redirected to #done'))
    })

    test('a tool follows its form through swaps, and answers although its form has gone', async (t) => {
      const swapping = `hx-post="/notes" hx-swap="outerHTML${version === '2' ? ' settle:5s' : ''}"`
      const answers = [form(swapping, '<input name="body">'), '<p>Thanks</p>']
      const { call, offers, describe, writes } = await start(t, form(swapping), () => fragment(answers.shift()))
      await call('write', { title: 'a' })
      await eventually(async () =>
        assert.deepEqual(Object.keys((await describe('write')).inputSchema.properties), ['body']),
      )
      assert.deepEqual(await call('write', { body: 'b' }), said('Thanks'))
      await offers()
      assert.deepEqual(
        writes().map(({ body }) => body),
        ['title=a', 'body=b'],
      )
    })

    test('a second call sends nothing, and cancelling stops the first', async (t) => {
      const { page, call, writes } = await start(t, form(POST), () => undefined)
      const cancel = await startCall(page, 'write', { title: 'a' })
      await eventually(() => assert.equal(writes().length, 1))
      assertError(await call('write', { title: 'b' }), /still being submitted/)
      await cancel()
      await writes()[0].closed
      assert.equal(writes().length, 1)
    })

    for (const attributes of ['hx-delete="/notes"', `${POST} hx-confirm="Sure?"`]) {
      test(`a no to a form with ${attributes} sends nothing`, async (t) => {
        const { page, call, writes } = await start(t, form(attributes), fragment('Done'))
        answerDialogs(page, false)
        assertError(await call('write', { title: 'a' }), /nothing was sent/)
        assert.deepEqual(writes(), [])
        answerDialogs(page, true)
        assert.deepEqual(await call('write', { title: 'a' }), said('Done'))
      })
    }

    test("a user's own submission is not marked after they have refused an agent's", async (t) => {
      const { page, call, writes } = await start(t, form(`${POST} hx-confirm="Sure?"`), fragment('Done'))
      answerDialogs(page, false)
      await call('write', { title: 'a' })
      answerDialogs(page, true)
      await page.getByRole('button').click()
      await eventually(() => assert.equal(writes()[0].headers['suprnova-form-tool'], undefined))
    })

    test('a part of another page brings none of its tools', async (t) => {
      const { page, offers } = await open(t, {
        'GET /': plainPage('<button hx-get="/next" hx-select="p">More</button>', {
          head,
          tools: [entry('first', 'POST /write')],
        }),
        'GET /next': plainPage('<p>A part</p>', { head, tools: [entry('second', 'POST /write')] }),
        'GET /htmx.js': htmxScript(version),
      })
      await offers('first')
      await page.getByRole('button').click()
      await page.locator('p:not(.htmx-added)').waitFor()
      await offers('first')
    })

    test('server tools follow boosted links and history, and a refresh leaves htmx working', async (t) => {
      let more = ''
      const { page, call, offers, writes } = await open(t, {
        'GET /': () =>
          plainPage(`<a href="/next" hx-boost="true">Next</a>${more}`, {
            head,
            tools: [entry('first', 'POST /write')],
          }),
        'GET /next': plainPage('Next page', { head, tools: [entry('second', 'POST /write')] }),
        'GET /htmx.js': htmxScript(version),
        'POST /write': () => ((more = '<button hx-post="/clicked">New</button>'), json({})),
      })
      await offers('first')
      await page.evaluate('window.sameDocument = true')
      await page.getByRole('link').click()
      await offers('second')
      await page.goBack()
      await offers('first')
      await call('first')
      await page.getByRole('button').click()
      await eventually(() => assert.equal(writes().at(-1).url, '/clicked'))
      assert.equal(await page.evaluate('window.sameDocument'), true)
    })
  })
}
