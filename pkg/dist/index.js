export { callServerTool, installDocumentTools, onServerWrite, registerPageTool, registerServerTools, } from './register.js';
