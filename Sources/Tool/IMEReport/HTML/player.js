(function () {
  "use strict";
  const element = (id) => document.getElementById(id);
  const { runs, traces, labels } = JSON.parse(element("playback").textContent);
  const slider = element("time");
  let trace;
  let frame = null;
  let isUntouched = true;

  // Names and typed text only ever go in as text.
  function make(tag, text, className) {
    const node = document.createElement(tag);
    node.textContent = text;
    if (className) node.className = className;
    return node;
  }

  const latest = (entries, now) => entries.filter(([time]) => time <= now).pop();

  function drawScreen(run, index, now) {
    const [, names, isCleared] = latest(run.screens, now) || [0, [], true];
    const sent = run.sent.filter((time) => time <= now).length;
    const list = make("ol", "");
    list.lang = "ja";
    list.append(...names.map((name) => make("li", name, name === trace.target ? "target" : "")));
    if (!names.length && !isCleared) list.append(make("li", labels.noResults, "note"));
    const screen = make("div", "", "screen series" + index);
    screen.append(make("strong", runs[index]), make("div", labels.sentSoFar + " " + sent, "note"), list);
    return screen;
  }

  function draw(now) {
    const [, key, before, marked, after, tokens] = latest(trace.steps, now) || [0, "", "", "", "", []];
    slider.value = now;
    element("clock").textContent = Math.round(now).toLocaleString("en") + " ms" + (key ? " · " + key : "");
    element("field").replaceChildren(...tokens.map((label) => make("span", label, "token")), before, make("u", marked), after);
    element("screens").replaceChildren(...trace.runs.map((run, index) => drawScreen(run, index, now)));
  }

  function pause() {
    cancelAnimationFrame(frame);
    frame = null;
    element("play").textContent = labels.play;
  }

  function play(from, loops) {
    const start = performance.now() - from;
    element("play").textContent = labels.pause;
    (function step() {
      const now = Math.min(performance.now() - start, Number(slider.max));
      draw(now);
      if (now < Number(slider.max) || (loops && performance.now() - start < now + 1500)) frame = requestAnimationFrame(step);
      else if (loops) play(0, true);
      else pause();
    })();
  }

  // It opens at the moment the second run shows the target, which is where the runs differ most.
  function choose(index) {
    pause();
    trace = traces[index];
    const times = [trace.steps, ...trace.runs.map((run) => run.screens)].flat().map(([time]) => time);
    slider.max = Math.ceil(Math.max(0, ...times));
    const found = (trace.runs[1] || trace.runs[0]).screens.find(([, names]) => names.includes(trace.target));
    draw(found ? found[0] : Number(slider.max));
    isUntouched = true;
  }

  choose(0);
  traces.forEach(({ id, target, isCut }, index) => {
    const rank = index === 0 ? labels.typical : labels.worst + " " + index;
    element("trace").append(make("option", `${rank}: ${id}${target ? " → " + target : ""}${isCut ? ` (${labels.startOnly})` : ""}`));
  });
  element("trace").addEventListener("change", (event) => choose(event.target.selectedIndex));
  slider.addEventListener("input", () => {
    pause();
    isUntouched = false;
    draw(Number(slider.value));
  });
  element("play").addEventListener("click", () => {
    if (frame !== null) return pause();
    play(isUntouched || Number(slider.value) >= Number(slider.max) ? 0 : Number(slider.value));
    isUntouched = false;
  });
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) play(0, true);
})();
