"""The official Python client, driven line by line as ../drivers.mjs describes."""

import asyncio
import json
import sys
from urllib.parse import parse_qsl, urlsplit

import httpx2
from mcp import Client
from mcp.client.auth import AuthorizationCodeResult, OAuthClientProvider
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.auth import OAuthClientMetadata


class Storage:
    tokens = None
    client = None

    async def get_tokens(self):
        return self.tokens

    async def set_tokens(self, tokens):
        self.tokens = tokens

    async def get_client_info(self):
        return self.client

    async def set_client_info(self, client):
        self.client = client


def say(**reply):
    print(json.dumps(reply), flush=True)


async def hear():
    return json.loads(await asyncio.to_thread(input))


async def open_browser(url):
    say(authorize=url)


async def wait_for_browser():
    return AuthorizationCodeResult(**dict(parse_qsl(urlsplit(await hear()).query)))


def plain(model):
    return model.model_dump(mode="json", by_alias=True, exclude_none=True)


async def main(url, token=None, redirect=None):
    storage, auth, statuses = Storage(), None, []
    if redirect:
        metadata = OAuthClientMetadata(client_name="Python", redirect_uris=[redirect])
        auth = OAuthClientProvider(url, metadata, storage, open_browser, wait_for_browser)

    # The client's own errors leave out the HTTP status.
    async def note_status(response):
        statuses.append(response.status_code)

    headers = {"authorization": f"Bearer {token}"} if token else {}
    http = httpx2.AsyncClient(auth=auth, headers=headers, timeout=60, event_hooks={"response": [note_status]})

    async def perform(client, do, name=None, input=None):
        if do == "list":
            return plain(await client.list_tools())["tools"]
        if do == "call":
            return plain(await client.call_tool(name, input))
        before = storage.tokens.refresh_token
        auth.context.token_expiry_time = 1
        await client.call_tool("search_notes", {"q": ""})
        return storage.tokens.refresh_token != before

    async with Client(streamable_http_client(url, http_client=http)) as client:
        while True:
            request = await hear()
            try:
                say(result=await perform(client, **request))
            except Exception as error:
                say(error=f"{statuses[-1]} {error!r}")


asyncio.run(main(**json.loads(sys.argv[1])))
