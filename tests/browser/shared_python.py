"""One Pyodide worker, started once and lent to the pages of many tests.

Starting Python takes longer than most tests do. It holds none of a page's state, so a page can send
its calls to a worker that is already running. They go by a WebSocket that Playwright stands in for.
"""

import json
from itertools import count

SOCKET = "ws://python.invalid/"

LEND = f"""() => new Promise((ready, failed) => {{
  const script = new URL("worker.js", document.querySelector("script[src$='/main.js']").src);
  const [worker, socket] = [new Worker(script, {{ type: "module" }}), new WebSocket("{SOCKET}")];
  socket.onmessage = ({{ data }}) => worker.postMessage(JSON.parse(data));
  worker.onmessage = ({{ data }}) => {{
    if (data.kind === "ready") ready();
    else if (data.kind === "failed") failed(data.cause);
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(data));
  }};
}})"""

BORROW = f"""window.Worker = new Proxy(Worker, {{
  construct(Real, [script, options]) {{
    if (options?.name !== "python") return new Real(script, options);
    const socket = new WebSocket("{SOCKET}");
    const opened = new Promise((resolve) => (socket.onopen = resolve));
    const worker = {{
      postMessage: (message) => opened.then(() => socket.send(JSON.stringify(message))),
      terminate: () => socket.close(),
    }};
    const receive = (data) => worker.onmessage({{ target: worker, data }});
    opened.then(() => receive({{ kind: "ready" }}));
    socket.onmessage = ({{ data }}) => receive(JSON.parse(data));
    return worker;
  }},
}});"""


class SharedPython:
    def __init__(self, context):
        self.numbers = count(1)
        self.calls = {}  # by our number: the socket that asked, and its own number
        self.faults = []
        context.on("weberror", lambda event: self.faults.append(str(event.error)))
        context.route_web_socket(SOCKET, self.connect_worker)
        page = context.new_page()
        page.goto("help/")
        page.evaluate(LEND)

    def lend_to(self, context):
        context.route_web_socket(SOCKET, self.connect_page)
        context.add_init_script(BORROW)

    def connect_worker(self, socket):
        self.worker = socket
        socket.on_message(lambda text: self.answer(json.loads(text)))

    def connect_page(self, socket):
        socket.on_message(lambda text: self.ask(socket, json.loads(text)))
        socket.on_close(lambda *_: self.stop(lambda call: call[0] is socket))

    def ask(self, socket, message):
        if "name" not in message:
            self.stop(lambda call: call == (socket, message["number"]))
            return
        number = next(self.numbers)
        self.calls[number] = socket, message["number"]
        self.worker.send(json.dumps(message | {"number": number}))

    def answer(self, message):
        if message["kind"] == "failed":
            self.faults.append(message["cause"])
        elif call := self.calls.get(message.get("number")):
            if message["kind"] != "update":
                del self.calls[message["number"]]
            call[0].send(json.dumps(message | {"number": call[1]}))

    def stop(self, is_meant=lambda call: True):
        for number in [number for number, call in self.calls.items() if is_meant(call)]:
            del self.calls[number]
            self.worker.send(json.dumps({"number": number}))
