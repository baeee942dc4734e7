// Every kit as a person uses it, in a browser with no WebMCP. axe checks each page on the way.
import assert from 'node:assert/strict'
import { after, afterEach, before, describe, test } from 'node:test'
import { heading, launch, newPage, press, signIn, submitCredentials } from '../harness/browser.mjs'
import { KITS, startDemo } from '../harness/demo.mjs'
import { review } from '../harness/review.mjs'

const [EMAIL, PASSWORD] = ['new@example.com', 'the first password']

let browser
before(async () => (browser = await launch({ webmcp: false })))
after(() => browser.close())

for (const kit of KITS) {
  describe(kit, () => {
    let demo, page
    const shows = (text) => page.getByText(text).waitFor()
    before(async () => {
      ;[demo, page] = await Promise.all([startDemo({ kit }), newPage(browser)])
      page.on('request', (request) => /\/(runtime|twin)[-.]/.test(request.url()) && page.problems.push(`loaded ${request.url()}`))
    })
    after(() => page.close().then(() => demo.stop()))
    afterEach(() => assert.deepEqual(page.problems.splice(0), []))

    test('the front page and a missing page', async () => {
      const front = await page.goto(demo.url)
      assert.match(front.headers()['content-security-policy'], /script-src 'self' 'wasm-unsafe-eval';/)
      await shows(demo.mcp)
      await review(page, `${kit}-front`)
      assert.equal((await page.goto(`${demo.url}/nothing`)).status(), 404)
      await heading(page, 'Not found')
      await review(page, `${kit}-missing`)
    })

    test('a wrong password is explained, and the address stays', async () => {
      await page.goto(`${demo.url}/notes`)
      await submitCredentials(page, 'demo@example.com', 'wrong')
      await shows('do not match')
      assert.equal(await page.getByLabel('Email').inputValue(), 'demo@example.com')
      await review(page, `${kit}-sign-in`)
    })

    test('signing up, and verifying by the link in the log', async () => {
      await page.getByRole('link', { name: 'Create an account' }).click()
      await heading(page, 'Create an account')
      assert.equal(await page.title(), 'Create an account · Notes')
      await submitCredentials(page, EMAIL, 'short')
      await shows('Use 8 to 200 characters')
      await review(page, `${kit}-sign-up`)
      await submitCredentials(page, EMAIL, PASSWORD)
      await shows('No notes yet')
      await review(page, `${kit}-no-notes`)

      const [, link] = await demo.printed(/To verify new@example\.com, open (\S+)\n/)
      await page.goto(link)
      await page.getByText('Verified', { exact: true }).waitFor()
      await review(page, `${kit}-account`)
    })

    test('writing, editing and deleting a note', { skip: kit === 'api' && 'it has no forms' }, async () => {
      await page.goto(`${demo.url}/notes`)
      await page.getByLabel('Text').fill('By hand')
      await page.getByLabel('Title').fill('Mine')
      await page.keyboard.press('Enter')
      const card = page.locator('.note')
      await card.getByText('Edit', { exact: true }).click()
      await card.getByLabel('Title').fill('Still mine')
      await review(page, `${kit}-notes`)
      await press(card, 'Save changes')
      await heading(page, 'Still mine')
      assert.equal(await card.getByText('by an agent').count(), 0)

      page.once('dialog', (dialog) => dialog.accept())
      await press(card, 'Delete')
      await shows('No notes yet')
    })

    test('a new password, or a button, signs out other devices', async () => {
      const other = await newPage(browser)
      const endsOtherSession = async (password, action) => {
        await signIn(other, demo, EMAIL, password)
        await page.goto(`${demo.url}/account`)
        await action()
        await shows('all agents are signed out')
        await other.reload()
        await heading(other, 'Sign in')
      }
      await endsOtherSession(PASSWORD, async () => {
        await page.getByLabel('Current password').fill(PASSWORD)
        await page.getByLabel('New password').fill('the second password')
        await press(page, 'Change password')
      })
      await endsOtherSession('the second password', () => press(page, 'Sign out other devices'))
      await other.close()
    })
  })
}
