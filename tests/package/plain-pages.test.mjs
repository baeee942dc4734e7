import assert from 'node:assert/strict'
import { test } from 'node:test'
import { eventually } from '../harness/browser.mjs'
import { plainPage } from './support/plain-page.mjs'
import { entry, gave, json, useBrowser } from './support/site.mjs'

const open = useBrowser()
const CREATE = entry('create', 'POST /notes')

/** `render` makes the page from the number of writes so far. */
async function start(t, render) {
  let count = 0
  const site = await open(t, { 'GET /': () => render(count), 'POST /notes': () => json((count += 1)) })
  await site.offers('create')
  return {
    ...site,
    text: (selector) => site.page.evaluate((selector) => document.querySelector(selector).textContent, selector),
  }
}

test('after a write the page, its tools and its token are fresh, and what the user entered stays', async (t) => {
  const { page, call, offers, text, writes } = await start(t, (count) =>
    plainPage(
      `<p>${count}</p><input id="typed"><input id="untouched" value="${count}"><input type="checkbox">
       <select><option>a<option>b</select><details><summary>More</summary></details>`,
      {
        tools: count ? [CREATE, entry('more', 'GET /more')] : [CREATE],
        head: `<meta name="csrf-token" content="token-${count}">`,
      },
    ),
  )
  await page.locator('#typed').fill('half a thought')
  await page.getByRole('checkbox').check()
  await page.locator('select').selectOption('b')
  await page.locator('summary').click()
  assert.deepEqual(await call('create'), gave(1))
  assert.equal(await text('p'), '1')
  const state = () =>
    [...document.querySelectorAll('input,select,details')].map(
      (e) => e.open ?? (e.type === 'checkbox' ? e.checked : e.value),
    )
  assert.deepEqual(await page.evaluate(state), ['half a thought', '1', true, 'b', true])
  await offers('create', 'more')
  await call('create')
  assert.deepEqual(
    writes().map(({ headers }) => headers['x-csrf-token']),
    ['token-0', 'token-1'],
  )
  assert.deepEqual(page.problems, [])
})

test('what the user entered stays with its own field when a refresh adds others', async (t) => {
  const fields = (...names) => names.map((name) => `<input name="${name}">`).join('')
  const boxes = (...values) => values.map((value) => `<input type="checkbox" name="tag" value="${value}">`).join('')
  const { page, call } = await start(t, (count) =>
    plainPage(`<form>${count ? fields('new', 'title') + boxes('new', 'old') : fields('title') + boxes('old')}</form>`, {
      tools: [CREATE],
    }),
  )
  await page.getByRole('checkbox').check()
  await page.locator('[name=title]').fill('half a thought')
  await call('create')
  const state = () => [...document.forms[0].elements].map((e) => `${e.name}=${e.value}${e.checked ? '!' : ''}`)
  assert.deepEqual(await page.evaluate(state), ['new=', 'title=half a thought', 'tag=new', 'tag=old!'])
  assert.equal(await page.evaluate('document.activeElement.name'), 'title')
})

test('a shown password, one of several fields of a name and a chosen radio button outlast a refresh', async (t) => {
  const radio = (value, more = '') => `<input type="radio" name="size" value="${value}" ${more}>`
  const { page, call } = await start(t, (count) =>
    plainPage(
      `<form><input name="secret" type="password"><input name="tag" value="a">${count ? '<input name="other">' : ''}
       <input name="tag" value="b"><p>${count ? radio('new') : ''}${radio('small')}${radio('large', 'checked')}</form>`,
      { tools: [CREATE] },
    ),
  )
  await page.locator('[name=secret]').fill('typed')
  await page.evaluate(`document.forms[0].secret.type = 'text'`)
  await page.locator('[value=b]').fill('x')
  await page.locator('[value=small]').check()
  await call('create')
  const sent = await page.evaluate('String(new URLSearchParams(new FormData(document.forms[0])))')
  assert.equal(sent, 'secret=typed&tag=a&other=&tag=x&size=small')
})

test('a refresh neither moves a choice to another button nor keeps a field that the page has locked', async (t) => {
  const radio = (value, more = '') => `<input type="radio" name="size" value="${value}" ${more}>`
  const { page, call } = await start(t, (count) =>
    plainPage(
      `<form><p>${count ? radio('new', 'checked') : ''}${radio('a')}${radio('b')}</p>
       <input name="count" ${count ? 'type="hidden" value="3"' : ''}></form>`,
      { tools: [CREATE] },
    ),
  )
  await page.locator('[value=b]').check()
  await page.locator('[name=count]').fill('9')
  await call('create')
  assert.equal(await page.evaluate('String(new URLSearchParams(new FormData(document.forms[0])))'), 'size=b&count=3')
})

test('where elements are marked, a refresh touches nothing else', async (t) => {
  const { call, text } = await start(t, (count) =>
    plainPage(`<p id="notes" data-agent-refresh>${count}</p><b>${count}</b>`, { tools: [CREATE] }),
  )
  await call('create')
  assert.deepEqual([await text('p'), await text('b')], ['1', '0'])
})

test('a page that can no longer be fetched stays as it is', async (t) => {
  const { page, call, text } = await start(t, (count) => ({
    ...plainPage(`<p>${count}</p>`, { tools: [CREATE] }),
    status: count ? 404 : 200,
  }))
  assert.deepEqual(await call('create'), gave(1))
  assert.equal(await text('p'), '0')
  assert.match(page.problems.join(), /not refreshed: GET .* answered 404/)
})

test("a page's own listener takes the place of the default refresh, and its tools share the runtime", async (t) => {
  const { page, call, text, offers, scripts } = await start(t, (count) =>
    plainPage(`<p>${count}</p>`, { tools: [CREATE] }),
  )
  await page.evaluate(async () => {
    const { onServerWrite, registerPageTool } = await import('/pkg/standalone/api.js')
    onServerWrite(async () => (document.querySelector('p').textContent = 'mine'))
    registerPageTool({ name: 'own', description: 'Own.', execute: () => {} })
  })
  await offers('create', 'own')
  await call('create')
  assert.equal(await text('p'), 'mine')
  assert.deepEqual(scripts.map((path) => path.split('/').at(-1)).sort(), [
    'api.js',
    'document.js',
    'page.js',
    'runtime.js',
  ])
})

test('only a script element is taken for the list, and a broken list is reported', async (t) => {
  const planted = `<div id="suprnova-agent-tools">${JSON.stringify([entry('planted', 'POST /notes')])}</div>`
  const { page, offers } = await start(t, () => plainPage(planted, { tools: [CREATE] }))
  await page.evaluate(() => (document.querySelector('script#suprnova-agent-tools').text = '[{'))
  await offers()
  await eventually(() => assert.match(page.problems.join(), /no list of tools/))
  await page.evaluate(() => document.querySelector('script#suprnova-agent-tools').remove())
  assert.deepEqual(await page.evaluate(async () => (await import('/pkg/standalone/api.js')).listTools()), [])
})
