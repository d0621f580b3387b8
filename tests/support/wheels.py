"""Makes small wheels, and serves them as a mirror would."""

import base64
import contextlib
import hashlib
import http.server
import io
import threading
import zipfile


def wheel(name, version="1.0", files=None, requires=(), tag="py3-none-any"):
    """Returns the file's name and its content."""
    stem = f"{name.replace('-', '_')}-{version}"
    needs = "".join(f"Requires-Dist: {each}\n" for each in requires)
    files = {
        **(files or {f"{name.replace('-', '_')}/__init__.py": ""}),
        f"{stem}.dist-info/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{needs}",
        f"{stem}.dist-info/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
    }
    record = ""
    for path, text in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(text.encode()).digest()).decode().rstrip("=")
        record += f"{path},sha256={digest},{len(text.encode())}\n"
    files[f"{stem}.dist-info/RECORD"] = f"{record}{stem}.dist-info/RECORD,,\n"
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path, text in files.items():
            archive.writestr(zipfile.ZipInfo(path), text)
    return f"{stem}-{tag}.whl", content.getvalue()


class Mirror(http.server.ThreadingHTTPServer):
    """An index on 127.0.0.1. `pages` holds what each path gives, and those in `cut` end half way."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/simple"
        self.pages, self.cut, self.asked = {}, set(), []

    def add(self, file_name, content, attributes=""):
        """Lists a wheel as PyPI does, and returns its path."""
        project = f"/simple/{file_name.split('-')[0].replace('_', '-')}/"
        link = f"../../files/{file_name}#sha256={hashlib.sha256(content).hexdigest()}"
        self.pages[project] = self.pages.get(project, b"") + f'<a href="{link}" {attributes}>x</a>'.encode()
        self.pages[f"/files/{file_name}"] = content
        return f"/files/{file_name}"


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if (content := self.server.pages.get(self.path)) is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return self.wfile.write(content[: len(content) // 2] if self.path in self.server.cut else content)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def running_mirror():
    with Mirror() as mirror:
        threading.Thread(target=mirror.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield mirror
        finally:
            mirror.shutdown()
