import { mountLauncher } from '../panel/launcher.js'
import { callTool, listTools, registerServerTools } from './api.js'

const endpoint = document.querySelector<HTMLScriptElement>('script[data-mcp-endpoint]')?.dataset['mcpEndpoint']
mountLauncher({ callTool, listTools, registerServerTools }, endpoint ? { endpoint } : {})
