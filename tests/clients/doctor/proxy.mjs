// A reverse proxy on loopback that a test can misconfigure, and that records what it is asked.
import { once } from 'node:events'
import { createServer, request as send } from 'node:http'
import { text } from 'node:stream/consumers'

/**
 * Three hooks: `answer(request)` may answer in the app's place, `rewrite(request)` changes what
 * the app gets, and `edit(answer)` changes what the client gets.
 */
export async function startProxy() {
  const proxy = {
    reset: (upstream) => Object.assign(proxy, { upstream, requests: [], answer() {}, rewrite() {}, edit() {} }),
    stop: () => once(server.close(), 'close'),
  }

  async function forward(request) {
    proxy.rewrite(request)
    const { method, path, headers, body } = request
    const target = { host: '127.0.0.1', port: new URL(proxy.upstream).port, method, path, headers, agent: false }
    const [response] = await once(send(target).end(body), 'response')
    const answer = { status: response.statusCode, headers: response.headers, body: await text(response) }
    delete answer.headers['content-length']
    proxy.edit(answer)
    return answer
  }

  const server = createServer(async (incoming, outgoing) => {
    const request = { method: incoming.method, path: incoming.url, headers: incoming.headers, body: await text(incoming) }
    proxy.requests.push(request)
    const { status = 200, headers, body } = proxy.answer(request) || (await forward(request))
    outgoing.writeHead(status, headers).end(body)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  proxy.url = `http://127.0.0.1:${server.address().port}`
  return proxy
}
