"""A browser's tab as the server sees it: it asks for pages over the WebSocket, and draws nothing."""

import asyncio
import time
from collections.abc import Callable, Mapping

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.AutoRerun_pb2 import AutoRerun
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

_PATIENCE = 60  # seconds
_UPDATE, _UPDATE_PRESSED_WITHIN = "Update the page", 0.1  # as dashboard/refreshing.js presses it


class Tab:
    def __init__(self, socket: ClientConnection, errors: list[str], on_banner: Callable[[str], None]) -> None:
        self._socket = socket
        self._errors = errors
        self._on_banner = on_banner
        self._address = ""
        self._widgets: dict[str, str] = {}  # of the last run, the first with each label
        self._timer: AutoRerun | None = None  # for the part of the page that looks for news
        self._looked_at = 0.0

    @classmethod
    async def open(cls, port: int, errors: list[str], on_banner: Callable[[str], None] = lambda _: None) -> "Tab":
        """Whatever goes wrong on a page is added to `errors`."""
        address = f"ws://127.0.0.1:{port}/_stcore/stream"
        return cls(await connect(address, proxy=None, max_size=None, open_timeout=_PATIENCE), errors, on_banner)

    async def close(self) -> None:
        await self._socket.close()

    async def go_to(self, address: str) -> float:
        """Returns the seconds until the page's last element."""
        self._address, self._timer = address, None
        return await self._run()

    async def submit(self, button: str, typed: Mapping[str, str]) -> float:
        fields = [WidgetState(id=self._widgets[label], string_value=text) for label, text in typed.items()]
        return await self._run(*fields, self._pressing(button))

    async def stay(self, seconds: float) -> None:
        """Meanwhile the page keeps itself up to date, if it is one that does."""
        until = time.monotonic() + seconds
        while self._timer and (due := max(self._looked_at + self._timer.interval, time.monotonic())) < until:
            await asyncio.sleep(due - time.monotonic())
            self._looked_at, part = time.monotonic(), self._timer.fragment_id
            await self._run(fragment_id=part, is_auto_rerun=True)
            if _UPDATE in self._widgets:
                await asyncio.sleep(_UPDATE_PRESSED_WITHIN)
                await self._run(self._pressing(_UPDATE), fragment_id=part)
        await asyncio.sleep(until - time.monotonic())

    def _pressing(self, button: str) -> WidgetState:
        return WidgetState(id=self._widgets[button], trigger_value=True)

    async def _run(self, *widgets: WidgetState, fragment_id: str = "", is_auto_rerun: bool = False) -> float:
        name, _, query = self._address.partition("?")
        request = ClientState(page_name=name, query_string=query, fragment_id=fragment_id, is_auto_rerun=is_auto_rerun)
        request.widget_states.widgets.extend(widgets)
        self._widgets, started = {}, time.monotonic()
        await self._socket.send(BackMsg(rerun_script=request).SerializeToString())
        async with asyncio.timeout(_PATIENCE):
            while not self._take(ForwardMsg.FromString(await self._socket.recv(decode=False))):
                pass
        return time.monotonic() - started

    def _take(self, message: ForwardMsg) -> bool:
        """Returns whether the page is now whole."""
        match message.WhichOneof("type"):
            case "new_session":
                self._widgets = {}
            case "auto_rerun":
                self._timer, self._looked_at = message.auto_rerun, time.monotonic()
            case "page_not_found":
                self._errors.append(f"/{self._address}: no such page")
            case "delta" if kind := message.delta.new_element.WhichOneof("type"):
                element = getattr(message.delta.new_element, kind)
                if kind == "exception" or (kind == "alert" and element.format == Alert.ERROR):
                    self._errors.append(f"/{self._address}: {element}")
                elif kind == "alert":
                    self._on_banner(element.body)
                elif kind in ("button", "text_input", "text_area"):
                    self._widgets.setdefault(element.label, element.id)
            case "script_finished":
                return message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
        return False
