// Each official client against the demo: as a guest, and with the demo's token.
import assert from 'node:assert/strict'
import { after, before, describe, test } from 'node:test'
import { TOKEN, startDemo, storedNotes } from '../harness/demo.mjs'
import { CLIENTS } from './drivers.mjs'

let demo
before(async () => (demo = await startDemo({ kit: 'api' })))
after(() => demo.stop())

for (const [name, connect] of Object.entries(CLIENTS)) {
  describe(name, () => {
    test('a guest lists the tools and searches the help, but gets 401 for a note', async (t) => {
      const client = await connect({ url: demo.mcp })
      t.after(client.close)
      const tools = await client.list()
      assert.deepEqual(tools.map((tool) => tool.name).sort(), ['create_note', 'delete_note', 'search_help', 'search_notes', 'update_note'])
      for (const { title, annotations } of tools) {
        const stated = [annotations.readOnlyHint, annotations.destructiveHint, annotations.openWorldHint]
        assert.deepEqual([title, ...stated].map((value) => typeof value), ['string', 'boolean', 'boolean', 'boolean'])
      }
      const help = await client.call('search_help', { q: 'revoke' })
      assert.deepEqual(help.structuredContent.items.map(({ title }) => title), ['Cut off an agent'])

      await assert.rejects(client.call('create_note', { title: 'By a guest', body: '' }), { message: /^401 / })
      assert.deepEqual(await storedNotes(demo, 'By a guest'), [])
    })

    test('the token creates, edits and deletes a note', async (t) => {
      const client = await connect({ url: demo.mcp, token: TOKEN })
      t.after(client.close)
      await client.list()
      const { structuredContent: note } = await client.call('create_note', { title: name, body: 'Text', tags: ['test'] })
      assert.deepEqual(note, { id: note.id, title: name, body: 'Text', tags: ['test'] })

      const refused = await client.call('update_note', { id: note.id, title: '' })
      assert.ok(refused.isError)
      assert.match(refused.content[0].text, /title/)
      await client.call('update_note', { id: note.id, body: 'New text' })
      assert.deepEqual(await storedNotes(demo, name), [{ ...note, body: 'New text' }])

      await client.call('delete_note', { id: note.id })
      assert.deepEqual(await storedNotes(demo, name), [])
    })
  })
}
