export { callServerTool, onServerWrite, registerPageTool, registerServerTools } from '../register.js'
export { callTool, listTools } from '../testing.js'
export { installDocumentTools } from './install.js'
