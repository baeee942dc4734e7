// The tool of `webmcp/examples/todo.rs`, as near as webmcp-rs comes to it, built in the same way.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../../../pkg/build/sources.mjs'

const MAIN = `
  /// An item to add to the visible todo list.
  #[derive(serde::Deserialize, schemars::JsonSchema)]
  struct AddTodo {
      /// What to do.
      title: String,
  }

  fn main() {
      let tool = webmcp::Tool::new("add_todo")
          .description("Add an item to the visible todo list.")
          .register_typed(async |input: AddTodo| Ok::<_, String>(webmcp::ToolResult::text(input.title)));
      std::mem::forget(tool);
  }`

/** Writes the project, and returns the arguments with which cargo builds it. */
export function webmcpRsProject(folder) {
  const [profile] = /^\[profile\.wasm\][^[]*/m.exec(readFileSync(join(root, 'Cargo.toml'), 'utf8'))
  mkdirSync(join(folder, 'src'), { recursive: true })
  // The lock file holds wasm-bindgen to the version of the installed command.
  copyFileSync(join(root, 'Cargo.lock'), join(folder, 'Cargo.lock'))
  writeFileSync(join(folder, 'src/main.rs'), MAIN)
  writeFileSync(join(folder, 'Cargo.toml'), `[workspace]\n[package]\nname = "peer"\nedition = "2024"\n[dependencies]
    webmcp-rs = "=0.3.0"\nschemars = "1"\nserde = { version = "1", features = ["derive"] }\n${profile}`)
  return ['--manifest-path', join(folder, 'Cargo.toml'), '--ignore-rust-version']
}
