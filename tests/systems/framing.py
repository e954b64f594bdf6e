"""The real site, shown in a frame that collects its errors.

Neither browser's window can be as narrow as a phone, and WebKit's driver reports no errors.
"""

from fastapi.responses import HTMLResponse
from starlette.middleware.base import BaseHTTPMiddleware

FRAME = "/frame"
OUTER = """<!doctype html><script>window.errors = []</script>
<body style="margin: 0"><iframe style="border: 0"></iframe>"""
WATCHER = """<script>
addEventListener("error", ({ target, message, filename }) => {
  if (message?.startsWith("ResizeObserver loop")) return; // no error: it goes on next frame
  if (message) top.errors.push(`${filename}: ${message}`);
  else if (target.matches("script, link")) top.errors.push(`no ${target.src ?? target.href}`);
}, true);
addEventListener("unhandledrejection", ({ reason }) => top.errors.push(String(reason)));
</script>"""


class Framing(BaseHTTPMiddleware):
    async def dispatch(self, request, call_next):
        if request.url.path == FRAME:
            return HTMLResponse(OUTER)
        response = await call_next(request)
        if not response.headers.get("content-type", "").startswith("text/html"):
            return response
        page = b"".join([part async for part in response.body_iterator]).decode()
        # Without the header that forbids frames.
        return HTMLResponse(page.replace("<head>", f"<head>{WATCHER}"), response.status_code)
