// The server's own script registers the server tools and the marked form. This adds the rest.
const form = document.getElementById('new-note')

form.addEventListener('htmx:after:request', ({ detail }) => {
  if (detail.ctx.response.status !== 200) return
  form.reset()
  document.getElementById('errors').replaceChildren()
})

const { registerPageTool } = await import(form.dataset.runtime)
registerPageTool({
  name: 'list_visible_notes',
  title: 'List the visible notes',
  description: 'List the notes that the page shows now, in order.',
  readOnly: true,
  untrustedContent: true,
  execute: () => ({ items: [...document.querySelectorAll('[data-note]')].map((note) => JSON.parse(note.dataset.note)) }),
})
