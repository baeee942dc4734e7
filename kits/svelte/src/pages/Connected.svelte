<script lang="ts">
  import { connections } from '@app/lib/consent'
  import type { ConnectedProps } from '@app/types/pages'
  import { Link } from '@inertiajs/svelte'

  let { base, grants, agents }: ConnectedProps = $props()
</script>

<div class="narrow stack">
  <h1>Connected agents</h1>
  <ul class="cards">
    {#each connections(grants, agents) as { id, name, origin, since, scopes, revoke } (id)}
      <li class="card">
        <h2><bdi>{name}</bdi></h2>
        <p class="hint"><bdi>{origin}</bdi> · since {since}</p>
        <ul>{#each scopes as scope (scope.name)}<li>{scope.description}</li>{/each}</ul>
        <p><Link class="plain" method="post" href="{base}/oauth/connected" data={revoke}>Revoke</Link></p>
      </li>
    {/each}
  </ul>
  <p class="empty">No MCP client or agent can reach your notes.</p>
</div>
