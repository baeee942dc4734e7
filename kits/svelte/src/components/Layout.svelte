<script lang="ts">
  import { documentTitle } from '@app/lib/inertia'
  import type { Shell } from '@app/types/pages'
  import { Link } from '@inertiajs/svelte'
  import type { Snippet } from 'svelte'

  let { appName, title, base, user, notice, errors, children }: Shell & { children: Snippet } = $props()
</script>

<svelte:head><title>{documentTitle({ title, appName })}</title></svelte:head>
<header class="bar">
  <a class="skip" href="#main">Skip to content</a>
  <Link class="brand" href="{base}/">{appName}</Link>
  <nav aria-label="Main">
    {#if user}
      <Link href="{base}/notes">Your notes</Link>
      <Link href="{base}/oauth/connected">Agents</Link>
      <Link href="{base}/account">Account</Link>
      <Link class="quiet" href="{base}/logout" method="post">Sign out</Link>
    {:else}
      <Link href="{base}/login">Sign in</Link>
      <Link href="{base}/signup">Sign up</Link>
    {/if}
  </nav>
</header>
<main id="main">
  {#if notice}<p class="notice" role="status">{notice}</p>{/if}
  {#if errors.form}<p class="notice bad" role="alert">{errors.form}</p>{/if}
  {@render children()}
</main>
