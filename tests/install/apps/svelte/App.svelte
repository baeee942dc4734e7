<script>
  import { usePageTool } from 'suprnova-webmcp/svelte'
  import { tool } from './tool.js'

  usePageTool(tool)
</script>

Ready
