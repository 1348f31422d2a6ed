// Runs Python beside the page, so that the page never waits for it. It answers one message at a time.

// Files are gzipped by the build, since a host cannot be relied on to do it.
function download(sizes) {
  const total = Object.values(sizes).reduce((a, b) => a + b);
  let arrived = 0;
  const counter = () =>
    new TransformStream({
      transform(chunk, stream) {
        postMessage({ share: (arrived += chunk.length) / total });
        stream.enqueue(chunk);
      },
    });
  return async (name, type = "application/octet-stream") => {
    const response = await fetch(`${name}.bin`);
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    const body = response.body.pipeThrough(counter()).pipeThrough(new DecompressionStream("gzip"));
    return new Response(body, { headers: { "Content-Type": type } });
  };
}

// A line of JSON gives each file's path and size, and their bytes follow.
function writeFiles(bytes, FS, folder) {
  let at = bytes.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    FS.mkdirTree(`${folder}/${path}`.replace(/[^/]*$/, ""));
    FS.writeFile(`${folder}/${path}`, bytes.subarray(at, (at += size)), { canOwn: true });
  }
}

// Python cannot wait for a promise.
function read(name) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", name, false);
  request.send();
  if (request.status !== 200) throw new Error(`${name}: ${request.status}`);
  return request.response;
}

async function start(sizes) {
  const get = download(sizes);
  const address = async (name, type) => URL.createObjectURL(await (await get(name, type)).blob());
  const script = async (name) => import(await address(name, "text/javascript"));
  const graphviz = script("graphviz").then((viz) => viz.instance());
  const packages = get("packages").then((response) => response.arrayBuffer());
  const [{ loadPyodide }, runtime, stdLibURL, machine] = await Promise.all([
    script("loader"), script("runtime"), address("library"), get("python", "application/wasm"),
  ]);
  // Pyodide fetches its WebAssembly by name, and would wait for ever if that were not to compile.
  const [fetchAnything, compile] = [fetch, WebAssembly.instantiateStreaming];
  self.fetch = (url) => (String(url).endsWith(".wasm") ? Promise.resolve(machine) : fetchAnything(url));
  WebAssembly.instantiateStreaming = (...given) => compile(...given).catch(fail);
  const python = await loadPyodide({
    indexURL: new URL(".", location).href,
    createPyodideModule: runtime.default,
    lockFileContents: await (await get("lock")).text(),
    stdLibURL,
    env: { PYTHONDONTWRITEBYTECODE: "1" },
  });
  self.fetch = fetchAnything;
  URL.revokeObjectURL(stdLibURL);
  const folder = python.runPython("import site; site.getsitepackages()[0]");
  writeFiles(new Uint8Array(await packages), python.FS, folder);
  const { hosting } = python.pyimport("forest_walk.site.browser.start");
  const viz = await graphviz;
  hosting.begin({
    read,
    place: (dot) => viz.renderString(dot, { format: "json0" }),
    report: (growing) => postMessage({ growing }),
  });
  postMessage({ live: true });
  return hosting;
}

function fail(fault) {
  postMessage({ fault: String(fault) });
  throw fault;
}

let hosting;
onmessage = async ({ data: { sizes, request, file, name, ticket } }) => {
  try {
    if (sizes) return await (hosting = start(sizes));
    const python = await hosting;
    postMessage(file ? { ticket, taken: python.take_file(file, name) } : { answer: python.respond(request) });
  } catch (fault) {
    fail(fault);
  }
};
