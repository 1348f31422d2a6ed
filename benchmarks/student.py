"""A student without a browser: it speaks Streamlit's websocket protocol as the player does."""

import asyncio
import json
import secrets
import time
from itertools import count
from urllib.parse import parse_qsl, urlencode

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

APOLOGY = b"The fault is ours"


class Student:
    def __init__(self, address):
        self.address = address
        self.headers = {"Cookie": f"forest_walk_visitor={secrets.token_hex(16)}"}
        self._stream = f"{address.replace('http', 'ws', 1)}_stcore/stream"
        self._ids = count(1)
        self._player = None
        self.scene = None

    async def __aenter__(self):
        self._socket = await connect(
            self._stream,
            subprotocols=["streamlit"],
            additional_headers=self.headers,
            max_size=None,
            compression=None,
            proxy=None,
            open_timeout=60,
            ping_interval=None,
        )
        return self

    async def __aexit__(self, *_):
        await self._socket.close()

    async def open(self, link):
        """Opens a page, and returns the seconds that it took."""
        self._page, _, self._query = link.partition("?")
        return await self._show(None)

    async def change(self, **values):
        page, _, query = self.scene["anchor"].partition("?")
        return await self._show({"links": [f"{page}?{urlencode(dict(parse_qsl(query)) | values)}"]})

    async def take(self, file):
        """Asks the Share sheet for a file, and gives its text unless it is refused."""
        request = {"links": [self.scene["link"]], "task": {"name": file, "values": {}}}
        return (await self._run(request))["result"].get("file", {}).get("text")

    async def settle(self, stepping=False):
        """Fetches what the player would: a few scenes each way, or a window once steps begin.

        If the server declines, the next step is waited for, and this returns its seconds.
        """
        scene = self.scene
        onward = {"links": [scene["next"]], "follow": "next"}
        if scene["next"] and await self._is_declined(onward if stepping else onward | {"most": 3}):
            return await self._wait_for(onward) if stepping else None
        behind = {"links": [scene["back"]], "follow": "back", "most": 1}
        if scene["back"] and await self._is_declined(behind):
            return None
        if scene["likely"]:
            await self._run({"links": scene["likely"], "ahead": True})
        return None

    async def _is_declined(self, request):
        return not (await self._run(request | {"ahead": True}))["scenes"]

    async def _wait_for(self, request):
        start = time.perf_counter()
        await self._run(request)
        return time.perf_counter() - start

    async def _show(self, request):
        start = time.perf_counter()
        message = await self._run(request)
        while message and any("data-again" in piece for piece in message["pieces"]):
            await asyncio.sleep(0.3)  # a long job shows progress, and the player asks again
            message = await self._run({"links": [message["scenes"][0]["link"]]})
        self.scene = message and message["scenes"][0]
        return time.perf_counter() - start

    async def _run(self, request):
        out = BackMsg()
        out.rerun_script.page_name, out.rerun_script.query_string = self._page, self._query
        if request:
            state = out.rerun_script.widget_states.widgets.add(id=self._player)
            state.json_value = json.dumps({"request": request | {"id": next(self._ids)}})
        await self._socket.send(out.SerializeToString())
        answer = None
        while True:
            message = ForwardMsg.FromString(await self._socket.recv())
            if message.HasField("script_finished"):
                return answer
            element = message.delta.new_element
            if element.HasField("exception") or APOLOGY in element.bidi_component.bytes:
                raise RuntimeError(f"{self._page}?{self._query} failed")
            if element.HasField("bidi_component"):
                self._player = element.bidi_component.id
                answer = json.loads(element.bidi_component.bytes)
