// What every page must pass. `SCREENSHOTS=folder` also saves a picture of each look.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import axe from 'axe-core'

const LOOKS = [
  { name: 'phone-dark', width: 360, colorScheme: 'dark' },
  { name: 'desktop', width: 1100, colorScheme: 'light' },
]

/** axe finds nothing and nothing scrolls sideways, on a dark phone and a light desktop. */
export async function review(page, title) {
  await page.evaluate(axe.source)
  for (const { name, width, colorScheme } of LOOKS) {
    await page.setViewportSize({ width, height: 720 })
    await page.emulateMedia({ colorScheme })
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${title}-${name}.png`), fullPage: true, caret: 'initial' })
    const { violations } = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ['violations'] }))
    assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), [], `${title} on ${name}`)
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${title} scrolls sideways on ${name}`)
  }
}
