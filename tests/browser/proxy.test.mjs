// Every kit under a path prefix, behind nginx.
import assert from 'node:assert/strict'
import { after, before, test } from 'node:test'
import { callTool, heading, launch, newPage, press, submitCredentials } from '../harness/browser.mjs'
import { KITS } from '../harness/demo.mjs'
import { startDemoBehindProxy } from '../harness/proxy.mjs'

let browser
before(async () => (browser = await launch()))
after(() => browser.close())

const SITES = [...KITS.map((kit) => ({ kit, strip: true })), ...KITS.slice(0, 1).map((kit) => ({ kit, strip: false }))]

for (const { kit, strip } of SITES) {
  test(`${kit} keeps every request under a prefix that nginx ${strip ? 'strips' : 'passes on'}`, async (t) => {
    const [demo, page] = await Promise.all([startDemoBehindProxy({ kit, strip }), newPage(browser)])
    t.after(() => page.close().then(() => demo.stop()))
    const requests = []
    page.on('request', (request) => requests.push(request.url()))

    await page.goto(`${demo.url}/notes`)
    await submitCredentials(page)
    for (const name of kit === 'api' ? ['create_note'] : ['create_note', 'write_note']) {
      await callTool(page, name, { title: name, body: '' })
      await heading(page, name)
    }
    assert.equal(page.url(), `${demo.url}/notes`)
    await press(page, 'Sign out')
    await heading(page, 'Sign in')
    assert.deepEqual(requests.filter((url) => !url.startsWith(`${demo.url}/`)), [])
    assert.deepEqual(page.problems, [])
  })
}
