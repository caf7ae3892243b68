// The table's logic, as WebAssembly. `src/offline/link.rs` is the other end.

/** @typedef {(request: string) => string} Engine */

/**
 * The worker runs this function's text, so it may use nothing from outside.
 * @param {WebAssembly.Module} module
 * @returns {Promise<Engine>}
 */
export async function start(module) {
  const page = { random_byte: () => crypto.getRandomValues(new Uint8Array(1))[0] };
  const program = /** @type {any} */ ((await WebAssembly.instantiate(module, { page })).exports);
  program.main();
  /** @param {number} length */
  const buffer = (length) => {
    // Making room may move the memory.
    const place = program.piecepack_buffer(length) >>> 0;
    return new Uint8Array(program.memory.buffer, place, length);
  };
  return (request) => {
    const bytes = new TextEncoder().encode(request);
    buffer(bytes.length).set(bytes);
    return new TextDecoder().decode(buffer(program.piecepack_answer()));
  };
}

/**
 * An engine on a thread of its own, for what takes thought.
 * @param {WebAssembly.Module} module
 * @returns {(request: string) => Promise<string>}
 */
export function startWorker(module) {
  /** @param {typeof start} begin */
  const work = (begin) => {
    /** @type {Promise<Engine>} */
    let engine;
    onmessage = ({ data, ports: [port] }) => {
      if (!port) engine = begin(data);
      else engine.then((ask) => ask(data)).catch((error) => new Error(error)).then((answer) => port.postMessage(answer));
    };
  };
  const worker = new Worker(URL.createObjectURL(new Blob([`(${work})(${start})`], { type: "text/javascript" })));
  worker.postMessage(module);
  return (request) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => (typeof data === "string" ? resolve(data) : reject(data));
      worker.postMessage(request, [port2]);
    });
}

/** @param {string} text In base 64, after gzip. */
export async function compile(text) {
  const { body } = await fetch(`data:;base64,${text}`);
  const bytes = body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
}
