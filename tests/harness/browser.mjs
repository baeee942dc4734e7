// Chromium with its own WebMCP, and what a person or an in-page agent does in it.
import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { chromium } from 'playwright-core'
import { EMAIL, PASSWORD } from './demo.mjs'

const PATIENCE = 30_000
const POLYFILL = fileURLToPath(import.meta.resolve('@mcp-b/webmcp-polyfill').replace(/index\.js$/, 'index.iife.js'))

export const chromiumPath =
  process.env.CHROMIUM ??
  ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync)
assert.ok(chromiumPath, 'Install Chromium, or set CHROMIUM to its path.')

export const chromiumArguments = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
]

export const launch = ({ webmcp = true } = {}) =>
  chromium.launch({
    executablePath: chromiumPath,
    chromiumSandbox: process.getuid?.() !== 0,
    args: [...chromiumArguments, ...(webmcp ? ['--enable-features=WebMCP'] : [])],
  })

/** A page with its own cookies. `page.problems` lists uncaught errors, warnings and CSP violations. */
export async function newPage(browser, { polyfill = false, ...options } = {}) {
  const page = await browser.newPage(options)
  page.setDefaultTimeout(PATIENCE)
  if (polyfill) await page.addInitScript({ path: POLYFILL })
  page.hasPolyfill = polyfill
  page.problems = []
  page.on('pageerror', (error) => page.problems.push(error.message))
  page.on('console', (message) => {
    // Chromium logs every 4xx answer, and tests cause those on purpose.
    const refusal = /status of 4\d\d/.test(message.text())
    if (['error', 'warning'].includes(message.type()) && !refusal) page.problems.push(message.text())
  })
  return page
}

/** Runs `check` until it stops throwing. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE; ; await sleep(50)) {
    try {
      return await check()
    } catch (error) {
      if (Date.now() > deadline) throw error
    }
  }
}

export const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click()
export const heading = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor()

/** Fills in the sign-in or sign-up form that the page shows, and presses Enter. */
export async function submitCredentials(page, email = EMAIL, password = PASSWORD) {
  await page.locator('[name=email]').fill(email)
  await page.locator('[name=password]').fill(password)
  await page.keyboard.press('Enter')
}

/** Signs in, and leaves the page on the notes. */
export async function signIn(page, demo, email, password) {
  await page.goto(`${demo.url}/login`)
  await submitCredentials(page, email, password)
  await page.getByRole('searchbox', { name: 'Search your notes' }).waitFor()
}

const toolNames = (page) => page.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name))

/** Waits until the page offers exactly these tools. */
export const offers = (page, names) => eventually(async () => assert.deepEqual((await toolNames(page)).sort(), names.toSorted()))

/** Calls a tool as an in-page agent does, once the page offers it. */
export async function callTool(page, name, input = {}) {
  await eventually(async () => assert.ok((await toolNames(page)).includes(name), `the page offers no ${name}`))
  const result = await page.evaluate(
    async ([name, input]) => {
      const tools = await document.modelContext.getTools()
      return document.modelContext.executeTool(tools.find((tool) => tool.name === name), input)
    },
    // The polyfill takes the input as JSON text.
    [name, page.hasPolyfill ? JSON.stringify(input) : input],
  )
  return JSON.parse(result)
}
