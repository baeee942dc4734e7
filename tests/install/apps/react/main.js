import { createElement } from 'react'
import { createRoot } from 'react-dom/client'
import { usePageTool } from 'suprnova-webmcp/react'
import { tool } from './tool.js'

function App() {
  usePageTool(tool)
  return 'Ready'
}

createRoot(document.querySelector('main')).render(createElement(App))
