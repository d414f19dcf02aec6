"""Refuse a request that is too large, and mark every response as safe to show."""

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from greekurl.pages.markup import LARGEST_PAGE

LARGEST_BODY = 2 * 2**20
LARGEST_UPLOAD = 50 * 2**20
# A list comes back with what was found in it, so it may be larger than its file.
LARGER = {
    **dict.fromkeys(("/api/urls", "/api/table"), LARGEST_UPLOAD),
    **{f"/api/{name}": 3 * LARGEST_UPLOAD for name in "audit report match sites migration map redirects export".split()},
    "/api/phrases": 6 * LARGEST_PAGE,  # as JSON escapes it; the page's own limit then applies
}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none';"
    " form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


class Guards:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size, largest = 0, LARGER.get(scope.get("path", ""), LARGEST_BODY)

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > largest:
                raise HTTPException(413, f"the body is over the limit of {largest:,} bytes")
            return message

        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        await self._app(scope, counted, marked)
