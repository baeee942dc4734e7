// The demo under a path prefix, behind nginx.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { eventually } from './browser.mjs'
import { freePort, run, startDemo, temporaryFolder } from './demo.mjs'

/** nginx passes on only `/team/`, so the app owns nothing at the host's root. */
export async function startDemoBehindProxy({ strip = true, ...options }) {
  const port = await freePort()
  const demo = await startDemo({ ...options, env: { APP_URL: `http://localhost:${port}/team`, TRUSTED_PROXIES: '127.0.0.1' } })
  const folder = temporaryFolder()
  const buffers = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`)
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid;
    events {}
    http {
      access_log off; ${buffers.join(' ')}
      server {
        listen 127.0.0.1:${port};
        location / { return 404; }
        location /team/ {
          proxy_pass http://127.0.0.1:${new URL(demo.direct).port}${strip ? '/' : ''};
          proxy_set_header X-Forwarded-For $remote_addr;
        }
      }
    }`,
  )
  const nginx = run('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { env: { PATH: `${process.env.PATH}:/usr/sbin` } })
  await eventually(() => fetch(`${demo.url}/app.css`, { method: 'HEAD' }))
  return { ...demo, stop: () => nginx.stop().then(() => demo.stop()) }
}
