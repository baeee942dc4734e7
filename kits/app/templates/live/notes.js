// The components need no script of yours. This one adds a front-end tool beside them.
const shown = () => Array.from(document.querySelectorAll('[data-note]'), ({ dataset }) => JSON.parse(dataset.note))

const { registerPageTool } = await import(document.querySelector('script[data-runtime]').dataset.runtime)
registerPageTool({
  name: 'list_visible_notes',
  title: 'List the visible notes',
  description: 'List the notes that the page shows now, in order.',
  readOnly: true,
  untrustedContent: true,
  execute: () => ({ items: shown() }),
})
