export {
  callServerTool,
  installDocumentTools,
  onServerWrite,
  registerPageTool,
  registerServerTools,
} from '../register.js'
export { callTool, listTools } from '../testing.js'
