"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.mountDevtools = mountDevtools;
const launcher_js_1 = require("./panel/launcher.js");
const register_js_1 = require("./register.js");
const testing_js_1 = require("./testing.js");
/** Adds a button that opens a panel to list and run the page's tools. Returns the function that removes it. */
function mountDevtools(options = {}) {
    return globalThis.document ? (0, launcher_js_1.mountLauncher)({ callTool: testing_js_1.callTool, listTools: testing_js_1.listTools, registerServerTools: register_js_1.registerServerTools }, options) : () => { };
}
