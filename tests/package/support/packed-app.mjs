// An app with the packed tarball installed, as a user would have it.
import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pkg } from './site.mjs'

/** It lies under `tests`, so that it finds every other package in the workspace's install. */
export function packedApp() {
  const parent = join(import.meta.dirname, '../../target')
  mkdirSync(parent, { recursive: true })
  const folder = mkdtempSync(join(parent, 'app-'))
  cpSync(join(import.meta.dirname, '../fixtures/app'), folder, { recursive: true })
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }')

  const packed = execFileSync('npm', ['pack', '--silent', '--pack-destination', folder], { cwd: pkg, encoding: 'utf8' })
  const tarball = join(folder, packed.trim())
  const installed = join(folder, 'node_modules/suprnova-webmcp')
  mkdirSync(installed, { recursive: true })
  execFileSync('tar', ['-xzf', tarball, '-C', installed, '--strip-components=1'])
  return { folder, tarball, installed, remove: () => rmSync(folder, { recursive: true }) }
}
