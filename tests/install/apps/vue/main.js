import { usePageTool } from 'suprnova-webmcp/vue'
import { createApp } from 'vue'
import { tool } from './tool.js'

function setup() {
  usePageTool(tool)
  return () => 'Ready'
}

createApp({ setup }).mount('main')
