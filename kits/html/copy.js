// The whole build: puts htmx and the page's script where the server looks for them.
import { cpSync } from 'node:fs'

cpSync('src', 'dist', { recursive: true })
cpSync(new URL(import.meta.resolve('htmx.org/dist/htmx.min.js')), 'dist/htmx.js')
