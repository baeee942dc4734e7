<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements'

  type Props = Pick<HTMLInputAttributes, 'name' | 'type' | 'autocomplete' | 'inputmode' | 'maxlength'> & {
    label: string
    value: string
    error?: string
    multiline?: boolean
  }

  let { label, value = $bindable(), error, multiline, ...own }: Props = $props()
  const id = $props.id()
  const attributes = $derived({ ...own, id, 'aria-invalid': !!error, 'aria-describedby': error && `${id}-error` })
</script>

<div class="field">
  <label for={id}>{label}</label>
  {#if multiline}<textarea bind:value {...attributes}></textarea>{:else}<input bind:value {...attributes} required />{/if}
  {#if error}<p class="error" id="{id}-error" role="alert">{error}</p>{/if}
</div>
