export { callServerTool, onServerWrite, registerPageTool, registerServerTools, } from './register.js';
