<script lang="ts">
  import { instead } from '@app/lib/inertia'
  import type { Note } from '@app/types/pages'
  import { router, useForm } from '@inertiajs/svelte'
  import Field from './Field.svelte'

  let { note, base }: { note: Note; base: string } = $props()
  let editing = $state(false)
  const url = $derived(`${base}/notes/${note.id}`)
  const form = useForm({ title: '', body: '' })

  function toggle(): void {
    Object.assign(form.clearErrors(), { title: note.title, body: note.body })
    editing = !editing
  }
  const save = () => form.patch(url, { preserveScroll: true, onSuccess: () => (editing = false) })
  const remove = () => confirm('Delete this note?') && router.delete(url, { preserveScroll: true })
</script>

<li class="card note">
  <h2>{note.title}</h2>
  <p class="text">{note.body}</p>
  <p class="tags">
    {#if note.agentMark}<span class="tag agent">{note.agentMark} by an agent</span>{/if}
    {#each note.tags as tag, index (index)}<span class="tag">{tag}</span>{/each}
  </p>
  <div class="actions">
    <button class="quiet" aria-expanded={editing} onclick={toggle}>Edit</button>
    <button class="quiet" onclick={remove}>Delete</button>
  </div>
  {#if editing}
    <form onsubmit={instead(save)}>
      <Field label="Title" name="title" maxlength={200} bind:value={form.title} error={form.errors.title} />
      <Field label="Text" name="body" multiline bind:value={form.body} error={form.errors.body} />
      <button disabled={form.processing}>Save changes</button>
    </form>
  {/if}
</li>
