// The npm package, installed as a user would before it is published. `scripts/check-install` runs this.
import assert from 'node:assert/strict'
import { cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { callTool, launch, newPage } from '../harness/browser.mjs'
import { freePort, root, run, temporaryFolder } from '../harness/demo.mjs'
import { commandsIn } from './steps.mjs'

const PNPM = 'pnpm@12.31.0'
const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '1', NO_COLOR: '1' }

/** The versions that the kit of that framework uses. */
function fromKit(kit, ...names) {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(root, 'kits', kit, 'package.json')))
  return names.map((name) => `${name}@${dependencies[name] ?? devDependencies[name]}`)
}

const vite = { program: 'vite', serve: ['preview', '--host', '127.0.0.1'] }
const APPS = {
  react: { ...vite, needs: fromKit('react', 'vite', 'react', 'react-dom') },
  vue: { ...vite, needs: fromKit('vue', 'vite', 'vue') },
  svelte: { ...vite, needs: fromKit('svelte', 'vite', 'svelte', '@sveltejs/vite-plugin-svelte') },
  next: { program: 'next', serve: ['start', '--hostname', '127.0.0.1'], needs: ['next@16.5.3', ...fromKit('react', 'react', 'react-dom')] },
}

const packed = temporaryFolder()
await commandsIn(join(root, 'pkg'))('npm', 'pack', '--pack-destination', packed)
const INSTALLS = {
  'its tarball': ['npm', 'install', '--no-audit', '--no-fund', join(packed, readdirSync(packed)[0])],
  // npm installs no subfolder of a git repository.
  git: ['npx', '--yes', PNPM, 'add', `git+${process.env.GIT_URL}#path:pkg`],
}

const browser = await launch()
after(() => browser.close())

for (const [name, app] of Object.entries(APPS)) {
  for (const [source, install] of Object.entries(INSTALLS)) {
    // tests/package/tarball.test.mjs covers this one.
    if (name === 'react' && source !== 'git') continue

    test(`a bare ${name} app offers a tool, with the package from ${source}`, { timeout: 600_000 }, async (t) => {
      const folder = temporaryFolder()
      const inApp = commandsIn(folder, env)
      cpSync(join(import.meta.dirname, 'apps', name), folder, { recursive: true })
      for (const file of ['index.html', 'tool.js']) cpSync(join(import.meta.dirname, 'apps', file), join(folder, file))
      writeFileSync(join(folder, 'package.json'), JSON.stringify({ name, private: true, type: 'module' }))
      await inApp(...install, ...app.needs)
      const installed = readdirSync(join(folder, 'node_modules/suprnova-webmcp'))
      assert.deepEqual(['README.md', 'LICENSE-MIT', 'LICENSE-APACHE'].filter((file) => !installed.includes(file)), [])

      const program = join(folder, 'node_modules/.bin', app.program)
      await inApp(program, 'build')
      const port = await freePort()
      const server = run(program, [...app.serve, '--port', port], { cwd: folder, env })
      // Asked kindly, Next.js waits for the browser's idle connections.
      t.after(() => server.stop('SIGKILL'))
      await server.printed(/Local:/)

      const page = await newPage(browser)
      t.after(() => page.close())
      await page.goto(`http://127.0.0.1:${port}`)
      assert.deepEqual((await callTool(page, 'add', { a: 2, b: 3 })).structuredContent, { sum: 5 })
      assert.deepEqual(page.problems, [])
    })
  }
}
