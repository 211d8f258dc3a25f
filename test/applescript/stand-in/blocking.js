import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';

export function sleep(ms) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

let services;

/** JXA and libnut block their thread. This gives them the asynchronous calls of `services.js` in that form. */
export function blockingServices() {
  services ??= startServices();
  return services;
}

function startServices() {
  const answered = new Int32Array(new SharedArrayBuffer(4));
  const { port1: port, port2: workerPort } = new MessageChannel();
  const options = { workerData: { answered, port: workerPort }, transferList: [workerPort], execArgv: [] };
  new Worker(new URL('services.js', import.meta.url), options).unref();
  const call = (name, args) => {
    Atomics.store(answered, 0, 0);
    port.postMessage({ name, args });
    // The wake-up for the call before may still be on its way.
    while (Atomics.load(answered, 0) === 0) Atomics.wait(answered, 0, 0);
    const { value, error } = receiveMessageOnPort(port).message;
    if (error) throw Object.assign(new Error(error.message), error);
    return value;
  };
  return new Proxy(
    {},
    {
      get:
        (_, name) =>
        (...args) =>
          call(name, args),
    },
  );
}
