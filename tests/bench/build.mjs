// What the library adds to an app's debug build, clean and after an edit.
import { execFileSync } from 'node:child_process'
import { appendFileSync, copyFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../harness/demo.mjs'
import { medianMilliseconds } from './lib/load.mjs'
import { scratch } from './lib/servers.mjs'

const PLAIN = {
  dependencies: 'serde = { version = "1", features = ["derive"] }',
  imports: 'axum::{Router, routing::post}',
  handler: (n) => `#[derive(serde::Deserialize)] struct Note${n} { title: String }
    async fn store_${n}(axum::Json(note): axum::Json<Note${n}>) -> String { note.title }`,
  finish: '',
}
const TOOLS = {
  dependencies: `${PLAIN.dependencies}\nsuprnova-agents = { path = ${JSON.stringify(join(root, 'server'))} }`,
  imports: 'suprnova_agents::{Router, routing::post, tool, tool_input}',
  handler: (n) => `#[tool_input] struct Note${n} { #[doc = "A title."] #[validate(length(max = 9))] title: String }
    #[tool(name = "store_${n}", description = "Store.", callers = [public])] async fn store_${n}(note: Note${n}) -> String { note.title }`,
  finish: '.agents(suprnova_agents::AgentsConfig::new()).finish()',
}

async function secondsToBuild(name, { dependencies, imports, handler, finish }, count) {
  const folder = join(scratch, `${name}-${count}`)
  const [source, numbers] = [join(folder, 'src/main.rs'), Array.from({ length: count }, (_, n) => n)]
  mkdirSync(join(folder, 'src'), { recursive: true })
  copyFileSync(join(root, 'Cargo.lock'), join(folder, 'Cargo.lock'))
  writeFileSync(join(folder, 'Cargo.toml'), `[package]\nname = "app"\nedition = "2024"\n[dependencies]
    axum = "0.8"\ntokio = { version = "1", features = ["full"] }\n${dependencies}`)
  writeFileSync(source, `use ${imports};\n${numbers.map(handler).join('\n')}
    #[tokio::main] async fn main() {
      let app = Router::new()${numbers.map((n) => `.route("/${n}", post(store_${n}))`).join('')}${finish};
      axum::serve(tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap(), app).await.unwrap()
    }`)
  const cargo = (command) => execFileSync('cargo', [command, '--quiet'], { cwd: folder, env: { ...process.env, CARGO_TARGET_DIR: join(folder, 'target') } })
  cargo('fetch')
  const clean = await medianMilliseconds(1, () => cargo('build'))
  const edit = await medianMilliseconds(3, (n) => {
    appendFileSync(source, `\nfn _edit_${n}() {}`)
    cargo('build')
  })
  return { [`build_${name}_${count}_clean_s`]: clean / 1000, [`build_${name}_${count}_edit_s`]: edit / 1000 }
}

export const measure = async () => ({
  ...(await secondsToBuild('axum', PLAIN, 1)),
  ...(await secondsToBuild('tools', TOOLS, 1)),
  ...(await secondsToBuild('axum', PLAIN, 100)),
  ...(await secondsToBuild('tools', TOOLS, 100)),
})
