// The development panel, which lets a newcomer run a tool in any browser.
import assert from 'node:assert/strict'
import { after, before, describe, test } from 'node:test'
import { eventually, launch, newPage, press, signIn } from '../harness/browser.mjs'
import { KITS, startDemo, storedNotes } from '../harness/demo.mjs'
import { review } from '../harness/review.mjs'

for (const webmcp of [false, true]) {
  describe(webmcp ? 'with WebMCP' : 'without WebMCP', () => {
    let browser
    before(async () => (browser = await launch({ webmcp })))
    after(() => browser.close())

    for (const kit of KITS) {
      test(`${kit}: the panel loads when it is opened, and runs a tool`, async (t) => {
        const demo = await startDemo({ kit })
        const page = await newPage(browser)
        t.after(() => page.close().then(() => demo.stop()))
        await signIn(page, demo)
        const panel = page.getByRole('complementary', { name: 'Agent tools' })
        await panel.waitFor()
        const loaded = () => page.evaluate(() => performance.getEntriesByType('resource').filter(({ name }) => /\/panel\b/.test(name)).length)
        assert.equal(await loaded(), 0)

        await eventually(async () => {
          await page.keyboard.press('Escape')
          await press(panel, 'Agent tools')
          await panel.getByLabel('Tool', { exact: true }).selectOption('create_note', { timeout: 3000 })
        })
        assert.equal(await loaded(), 1)
        await panel.getByText(webmcp ? 'WebMCP is on' : 'enable-webmcp-testing').waitFor()
        await press(panel, 'Run')
        await panel.getByRole('status').getByText('"isError": true').waitFor()

        await panel.getByLabel('Input, as JSON').fill('{"title": "<i>From the panel</i>", "body": ""}')
        await press(panel, 'Run')
        await panel.getByRole('status').getByText('<i>From the panel</i>').waitFor()
        assert.equal((await storedNotes(demo, 'From the panel')).length, 1)
        if (webmcp || kit !== 'wasm') await page.getByRole('main').getByText('<i>From the panel</i>').first().waitFor()

        await panel.getByText('Connect an MCP client').click()
        await panel.getByText(`claude mcp add --transport http app '${demo.mcp}'`).waitFor()
        if (!webmcp) await review(page, `${kit}-panel`)
      })
    }
  })
}
