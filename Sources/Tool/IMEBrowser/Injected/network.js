/* global untyped, callStack, nextEvent, parsedURL, wrapMethod */
/* exported routeRequests, routeScripts */

/** Tells the host of each request, and really sends it only when the host says that its answer is due. */
function routeRequests(/** @type {TimeHost} */ host) {
  routeFetch(host);
  routeXHR(host);
  wrapMethod(untyped.Navigator?.prototype, "sendBeacon", (proceed, _, [url, body]) => {
    host.request(describeRequest("beacon", "POST", url, body), async () => proceed() ? null : "not queued");
    return true;
  });
  wrapMethod(WebSocket.prototype, "send", (proceed, socket, [message]) => {
    if (socket.readyState !== WebSocket.OPEN) return proceed();
    host.request(describeRequest("socket", "SEND", socket.url, message), async () => {
      proceed();
      await nextEvent(socket, "message", "close");
      return null;
    });
  });
}

/**
 * @param {RequestDetails["kind"]} kind @param {string} method @param {unknown} url @param {unknown} body
 * @returns {RequestDetails}
 */
function describeRequest(kind, method, url, body) {
  let text = null;
  if (typeof body === "string" || body instanceof URLSearchParams) text = String(body);
  else if (body instanceof FormData) text = String(new untyped.URLSearchParams(body));
  else if (body instanceof ArrayBuffer || ArrayBuffer.isView(body)) text = new TextDecoder().decode(body);
  const address = parsedURL(url)?.href ?? String(url);
  return {kind, method: method.toUpperCase(), url: address, body: text, stack: callStack()};
}

/** @param {number} status */
const httpFailure = status => status >= 400 ? `HTTP ${status}` : null;

/** @param {TimeHost} host */
function routeFetch(host) {
  wrapMethod(globalThis, "fetch", async (proceed, _, [resource, options]) => {
    const request = new Request(resource, options);
    if (/^(data|blob):/.test(request.url) || request.signal.aborted) return host.work.hold(proceed(request));
    const details = describeRequest("fetch", request.method, request.url, options?.body);
    if (details.body === null && request.body) details.body = await request.clone().text();
    return new Promise((resolve, reject) => {
      const cancel = host.request(details, () => {
        /** @type {Promise<Response>} */
        const reply = proceed(request);
        resolve(reply);
        return reply.then(({status}) => httpFailure(status), error => request.signal.aborted ? null : error.message);
      });
      request.signal.addEventListener("abort", () => {
        cancel();
        reject(request.signal.reason);
      });
    });
  });
}

/** @param {TimeHost} host */
function routeXHR(host) {
  /** @type {WeakMap<XMLHttpRequest, {method: string, url: unknown, isAsync: boolean, cancel?: Cancel}>} */
  const calls = new WeakMap();
  wrapMethod(XMLHttpRequest.prototype, "open", (proceed, xhr, args) => {
    calls.get(xhr)?.cancel?.();
    calls.set(xhr, {method: String(args[0]), url: args[1], isAsync: args.length < 3 || Boolean(args[2])});
    return proceed();
  });
  wrapMethod(XMLHttpRequest.prototype, "send", (proceed, xhr, [body]) => {
    const call = calls.get(xhr);
    if (!call) return proceed();
    const details = describeRequest("xhr", call.method, call.url, body);
    if (!call.isAsync) {
      // It cannot wait for the latency, so it is only logged.
      host.request(details, async () => null);
      return proceed();
    }
    const cancel = host.request(details, async () => {
      call.cancel = undefined;
      const ended = nextEvent(xhr, "load", "error", "abort", "timeout");
      proceed();
      const {type} = await ended;
      return type === "error" || type === "timeout" ? `network ${type}` : httpFailure(xhr.status);
    });
    call.cancel = () => {
      call.cancel = undefined;
      cancel();
    };
  });
  wrapMethod(XMLHttpRequest.prototype, "abort", (proceed, xhr) => {
    const cancel = calls.get(xhr)?.cancel;
    cancel?.();
    proceed();
    // The browser thinks that it was never sent, and so reports nothing.
    if (cancel) for (const type of ["abort", "loadend"]) xhr.dispatchEvent(new ProgressEvent(type));
  });
}

/**
 * A script that asks for the typed text is JSONP, and gets its address only when its answer is due.
 * @param {TimeHost} host @param {(details: RequestDetails) => boolean} isSearch
 */
function routeScripts(host, isSearch) {
  const source = /** @type {Required<PropertyDescriptor>} */ (
    Object.getOwnPropertyDescriptor(HTMLScriptElement.prototype, "src"));
  /** @param {HTMLScriptElement} script */
  const loading = async script =>
    script.isConnected && !script.noModule && (await nextEvent(script, "load", "error")).type === "error" ?
      "did not load" : null;

  /** @param {HTMLScriptElement} script @param {unknown} url */
  function load(script, url) {
    const details = describeRequest("jsonp", "GET", url, null);
    if (isSearch(details)) {
      host.request(details, () => {
        source.set.call(script, url);
        return loading(script);
      });
    } else {
      source.set.call(script, url);
      host.work.hold(Promise.resolve(script).then(loading), details.url.split("?")[0]);
    }
  }
  Object.defineProperty(HTMLScriptElement.prototype, "src", {
    ...source,
    set(url) { load(/** @type {HTMLScriptElement} */ (this), url); },
  });
  untyped.HTMLScriptElement.prototype.setAttribute = Element.prototype.setAttribute;
  wrapMethod(HTMLScriptElement.prototype, "setAttribute", (proceed, script, [name, value]) =>
    name === "src" ? load(script, value) : proceed());
}
