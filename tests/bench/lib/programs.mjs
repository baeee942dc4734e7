// Release builds of the programs that are measured, each made when it is first needed.
import { execFileSync } from 'node:child_process'
import { copyFileSync } from 'node:fs'
import { binary, root } from '../../harness/demo.mjs'

const BUILDS = {
  // Code that a server does not use would count as its memory, so each has a build of its own.
  ours: ['--package=suprnova-bench', '--bin=ours', '--no-default-features'],
  'sign-in': ['--package=suprnova-bench', '--bin=ours'],
  thousand: ['--package=suprnova-bench', '--bin=ours', '--no-default-features', '--features=thousand'],
  peers: ['--package=suprnova-bench', '--bin=peers'],
  demo: ['--package=notes', '--bin=demo'],
}
const built = new Map()

export function program(name) {
  if (!built.has(name)) {
    execFileSync('cargo', ['build', '--quiet', '--release', ...BUILDS[name]], { cwd: root, stdio: 'inherit' })
    const release = (file) => binary(`../release/${file}`)
    copyFileSync(release(BUILDS[name][1].split('=')[1]), release(`bench-${name}`))
    built.set(name, release(`bench-${name}`))
  }
  return built.get(name)
}
