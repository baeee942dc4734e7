import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { html, script } from './site.mjs'

export const HTMX = { 2: 'htmx-2', 4: 'htmx.org' }

export const htmxScript = (version) =>
  script(readFileSync(fileURLToPath(import.meta.resolve(`${HTMX[version]}/dist/htmx.min.js`))))

/** A page with no bundler, with the tags that the server writes into the head. */
export const plainPage = (body, { tools, head = '', headers } = {}) =>
  html(
    `<html><head>${head}<script type="module" src="/pkg/standalone/page.js"></script>
    ${tools ? `<script type="application/json" id="suprnova-agent-tools">${JSON.stringify(tools)}</script>` : ''}
    </head><body>${body}</body></html>`,
    headers,
  )

export const form = (attributes, fields = '<input name="title" required>', name = 'write') =>
  `<form data-agent-tool="${name}" data-agent-description="Write." ${attributes}>${fields}<button>Send</button></form>`
