<script lang="ts">
  import type { HelpProps } from '@app/types/pages'
  import { Link } from '@inertiajs/svelte'
  import Search from '../components/Search.svelte'

  let { base, q, articles, mcpUrl }: HelpProps = $props()
</script>

<section class="hero">
  <h1>Notes for you and your agents</h1>
  <p>Write them yourself, or let an agent do it: in this browser, or from any MCP client.</p>
  <p><Link class="button" href="{base}/notes">Open your notes</Link></p>
  <p class="command"><code>claude mcp add --transport http notes {mcpUrl}</code></p>
</section>
<Search action="{base}/" label="Search the help" {q} />
<ul class="cards">
  {#each articles as { title, body } (title)}
    <li class="card"><h2>{title}</h2><p class="text">{body}</p></li>
  {/each}
</ul>
<p class="empty">No article matches your search.</p>
