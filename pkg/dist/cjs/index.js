"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.registerServerTools = exports.registerPageTool = exports.onServerWrite = exports.callServerTool = void 0;
var register_js_1 = require("./register.js");
Object.defineProperty(exports, "callServerTool", { enumerable: true, get: function () { return register_js_1.callServerTool; } });
Object.defineProperty(exports, "onServerWrite", { enumerable: true, get: function () { return register_js_1.onServerWrite; } });
Object.defineProperty(exports, "registerPageTool", { enumerable: true, get: function () { return register_js_1.registerPageTool; } });
Object.defineProperty(exports, "registerServerTools", { enumerable: true, get: function () { return register_js_1.registerServerTools; } });
