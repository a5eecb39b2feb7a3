/* global untyped, callStack, nextEvent, parsedURL, routeSockets, wrapMethod */
/* exported routeRequests, routeScripts, describeRequest */

/** Tells the host of each request, and really sends it only when the host says that its answer is due. */
function routeRequests(/** @type {TimeHost} */ host) {
  routeFetch(host);
  routeXHR(host);
  wrapMethod(untyped.Navigator?.prototype, "sendBeacon", (proceed, _, [url, body]) => {
    host.request(describeRequest("beacon", "POST", url, body), async () => proceed() ? null : "not queued");
    return true;
  });
  routeSockets(host);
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

/** @param {RequestDetails} details */
const keyOf = ({method, url, body}) => `${method} ${url} ${body}`;

const readBlob = Response.prototype.blob;

/** @param {TimeHost} host @param {RequestDetails} details @param {Response} response */
function keep(host, details, response) {
  if (response.status !== 200) return;
  host.work.hold(readBlob.call(response.clone()).then(body => host.keptReplies?.set(keyOf(details), body), () => {}));
}

/** @param {TimeHost} host */
function routeFetch(host) {
  wrapMethod(globalThis, "fetch", async (proceed, _, [resource, options]) => {
    const request = new Request(resource, options);
    if (/^(data|blob):/.test(request.url) || request.signal.aborted) return host.work.hold(proceed(request));
    const details = describeRequest("fetch", request.method, request.url, options?.body);
    if (details.body === null && request.body) details.body = await request.clone().text();
    return new Promise((resolve, reject) => {
      const kept = host.keptReplies?.get(keyOf(details));
      const cancel = host.request(details, () => {
        /** @type {Promise<Response>} */
        const reply = proceed(request);
        if (host.keptReplies) reply.then(response => keep(host, details, response), () => {});
        resolve(reply);
        return reply.then(({status}) => httpFailure(status), error => request.signal.aborted ? null : error.message);
      }, kept && (async () => {
        resolve(new Response(kept));
        return null;
      }));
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
  const {open} = XMLHttpRequest.prototype;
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
    const send = async () => {
      call.cancel = undefined;
      const ended = nextEvent(xhr, "load", "error", "abort", "timeout");
      proceed();
      const {type} = await ended;
      if (xhr.status === 200) {
        const reply = xhr.responseType === "json" ? JSON.stringify(xhr.response) : xhr.response;
        host.keptReplies?.set(keyOf(details), new Blob([reply], {type: xhr.getResponseHeader("content-type") ?? ""}));
      }
      return type === "error" || type === "timeout" ? `network ${type}` : httpFailure(xhr.status);
    };
    const kept = host.keptReplies?.get(keyOf(details));
    const cancel = host.request(details, send, kept && (() => {
      open.call(xhr, "GET", URL.createObjectURL(kept), true);
      return send();
    }));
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
