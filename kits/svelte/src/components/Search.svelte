<script lang="ts">
  import { Form } from '@inertiajs/svelte'

  let { action, label, q }: { action: string; label: string; q: string } = $props()
</script>

<Form class="search" role="search" {action} options={{ preserveState: true }}>
  <input type="search" name="q" value={q} aria-label={label} placeholder={label} maxlength="200" />
  <button class="plain">Search</button>
</Form>
