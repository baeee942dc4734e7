<script lang="ts">
  import { instead } from '@app/lib/inertia'
  import { writeNote } from '@app/lib/tools'
  import { useForm } from '@inertiajs/svelte'
  import { useFormTool } from 'suprnova-webmcp/svelte'
  import Field from './Field.svelte'

  let { base }: { base: string } = $props()
  const form = useForm({ title: '', body: '' })
  const tool = $derived(writeNote(base, () => form.reset()))
  useFormTool(form, () => tool)
</script>

<form class="card" aria-label="New note" onsubmit={instead(() => form.post(tool.action.url, tool.visit))}>
  <h2>New note</h2>
  <Field label="Title" name="title" maxlength={200} bind:value={form.title} error={form.errors.title} />
  <Field label="Text" name="body" multiline bind:value={form.body} error={form.errors.body} />
  <button disabled={form.processing}>Save note</button>
</form>
