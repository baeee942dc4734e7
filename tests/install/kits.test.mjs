// A newcomer's first minutes with each kit in NEW_KITS. `scripts/check-kits` runs this.
import assert from 'node:assert/strict'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { callTool, eventually, launch, newPage, submitCredentials } from '../harness/browser.mjs'
import { binary, callOverMcp, cleanEnvironment, freePort, run, temporaryFolder } from '../harness/demo.mjs'
import { commandsIn } from './steps.mjs'

const suprnova = binary('suprnova')
// A project starts with the workspace's versions and profile, so its dependencies are built already.
const env = { ...cleanEnvironment(), CARGO_TARGET_DIR: binary('..'), CARGO_TERM_COLOR: 'never' }

for (const kit of process.env.NEW_KITS.split(' ')) {
  describe(`a new ${kit} project`, { timeout: 1_800_000 }, () => {
    const parent = temporaryFolder()
    const project = join(parent, `new-${kit}`)
    const inProject = commandsIn(project, env)
    const usesVite = ['react', 'vue', 'svelte'].includes(kit)
    let serve, url

    before(() => commandsIn(parent, env)(suprnova, 'new', `new-${kit}`, '--kit', kit))
    after(() => serve?.stop())

    test('passes its own tests', async () => {
      assert.match(await inProject('cargo', 'test'), /test result: ok\. [1-9]/)
    })

    test('answers a tool call under `suprnova serve`, and satisfies the doctor', async () => {
      const port = await freePort()
      serve = run(suprnova, ['serve', '--port', port], { cwd: project, env })
      await serve.printed(/^Listening on|Waiting for a change/m)
      assert.doesNotMatch(serve.output(), /Waiting for a change/)
      url = `http://localhost:${port}`
      const help = await callOverMcp(`${url}/mcp`, null, 'search_help', { q: 'agent' })
      assert.ok(help.structuredContent.items.length > 0)
      assert.equal((await callOverMcp(`${url}/mcp`, null, 'search_notes', { q: '' })).status, 401)
      assert.match(await inProject(suprnova, 'doctor', url), /0 faults, 0 warnings/)
    })

    test('builds with no warning', () => assert.doesNotMatch(serve.output(), /^warning/m))

    test('lets a person sign up, and their browser’s agent write a note', async (t) => {
      const browser = await launch()
      t.after(() => browser.close())
      const page = await newPage(browser)
      await page.goto(`${url}/signup`)
      await submitCredentials(page)
      await page.waitForURL('**/notes')
      await callTool(page, 'create_note', { title: 'First note', body: 'Hello' })
      await page.getByText('First note').first().waitFor()
      assert.deepEqual(page.problems, [])
    })

    if (usesVite) {
      test('keeps the types current, and serves on while the code is broken', async () => {
        const [source, types] = [join(project, 'src/help.rs'), join(project, 'frontend/src/types/tool-schemas.ts')]
        const original = readFileSync(source, 'utf8')
        writeFileSync(source, `${original}\nfn broken(`)
        await serve.printed(/Waiting for a change/)
        assert.equal((await fetch(`${url}/login`)).status, 200)

        writeFileSync(source, `${original}\n#[suprnova_agents::tool_input]\npub struct Added {}\n`)
        await serve.printed(/Listening on[^]*Listening on/)
        assert.match(readFileSync(types, 'utf8'), /\bAdded\b/)

        writeFileSync(types, '')
        await assert.rejects(inProject(suprnova, 'generate-types', '--check'), /is out of date/)
        await commandsIn(join(project, 'frontend'), env)(suprnova, 'generate-types')
        assert.match(readFileSync(types, 'utf8'), /\bAdded\b/)
      })

      test('checks and builds its front end', async () => {
        const inFrontend = commandsIn(join(project, 'frontend'), env)
        await inFrontend('npm', 'run', 'typecheck')
        await inFrontend('npm', 'run', 'build')
        assert.ok(existsSync(join(project, 'frontend/dist/manifest.json')))
      })
    }

    test('leaves nothing running when it is stopped', async () => {
      const html = await (await fetch(`${url}/login`)).text()
      const servers = [url, ...(usesVite ? html.match(/http:\/\/127\.0\.0\.1:\d+/) : [])]
      assert.equal(await serve.stop(), 0)
      for (const server of servers) await eventually(() => assert.rejects(fetch(server)))
    })
  })
}
